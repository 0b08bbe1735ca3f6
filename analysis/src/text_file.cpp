#include "analysis/src/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "engine/src/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

using namespace std::string_view_literals;

bool is_utf8(std::string_view text) {
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    length = utf8_length(text);
    if (length == 0) {
      return false;
    }
  }
  return true;
}

// UTF-16 without a byte-order mark gives itself away by the zero beside its first letter.
const char* encoding_of(std::string_view bytes) {
  const bool one_zero = bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0);
  if (bytes.starts_with("\xff\xfe") || (one_zero && bytes[1] == 0)) {
    return "UTF-16LE";
  }
  if (bytes.starts_with("\xfe\xff") || one_zero) {
    return "UTF-16BE";
  }
  return is_utf8(bytes) ? nullptr : "WINDOWS-1252";
}

std::string to_utf8(std::string bytes, const char* encoding, const std::string& label) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(fmt::format("{}: this system cannot read {}; save the file as UTF-8", label, encoding));
  }
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  if (in_left > 0) {
    throw InputError(fmt::format("{}:{}: this is not readable text; save the file as UTF-8", label,
                                 std::ranges::count(text, '\n') + 1));
  }
  return text;
}

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    // Some programs write a line end through two layers that each add a carriage return.
    if (const std::string_view rest = text.substr(i); !rest.starts_with("\r\n") && !rest.starts_with("\r\r\n")) {
      plain += text[i] == '\r' ? '\n' : text[i];
    }
  }
  return plain;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
  const auto refuse = [&] {
    throw InputError(
        fmt::format("cannot read {}: {}; check the path", path.string(), std::generic_category().message(errno)));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
  if (!file) {
    refuse();
  }
  std::string bytes;
  std::array<char, 16384> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    bytes.append(chunk.data(), count);
    if (bytes.size() > most_bytes) {
      throw InputError(fmt::format("{} is over the limit of {} bytes; check that it is the right file", path.string(),
                                   with_commas(most_bytes)));
    }
  }
  if (std::ferror(file.get()) != 0) {
    refuse();
  }
  return bytes;
}

std::string decode_text(std::string_view bytes, const std::string& label) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0") || bytes.starts_with("\x1f\x8b")) {
    throw InputError(label + ": this is a workbook or an archive; save it as plain text, such as CSV");
  }
  const char* encoding = encoding_of(bytes);
  std::string text =
      with_plain_line_ends(encoding == nullptr ? std::string(bytes) : to_utf8(std::string(bytes), encoding, label));
  while (text.starts_with("\xef\xbb\xbf")) {
    text.erase(0, 3);
  }
  if (text.find("\0"sv) != std::string::npos) {
    throw InputError(label + ": this is not a text file; save it as UTF-8 text");
  }
  return text;
}

}  // namespace longrun
