#include "engine/support/text_decoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <numeric>
#include <system_error>
#include <utility>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::size_t piece_size = std::size_t{1} << 16U;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

// A zero byte does not count as ASCII, as UTF-16 is full of them.
bool is_ascii(std::string_view bytes) {
  const auto merge = [](std::uint8_t bits, std::uint8_t byte) -> std::uint8_t {
    return bits | byte | static_cast<std::uint8_t>(byte - 1);
  };
  return std::accumulate(bytes.begin(), bytes.end(), std::uint8_t{0}, merge) < 0x80;
}

// A count that fits in a byte lets the compiler add a whole vector of them at once.
std::uint64_t count_line_ends(std::string_view text) {
  constexpr std::size_t step = 192;
  const auto add = [](std::uint8_t count, char letter) {
    return static_cast<std::uint8_t>(count + (letter == '\n' ? 1 : 0));
  };
  std::uint64_t count = 0;
  for (std::size_t at = 0; at < text.size(); at += step) {
    const std::string_view part = text.substr(at, step);
    count += std::accumulate(part.begin(), part.end(), std::uint8_t{0}, add);
  }
  return count;
}

void remove_byte_order_marks(std::string& text) {
  while (text.starts_with(byte_order_mark)) {
    text.erase(0, byte_order_mark.size());
  }
}

// Counts the bytes up to the first that is not UTF-8.
std::size_t utf8_prefix_size(std::string_view bytes) {
  std::size_t size = 0;
  while (const std::size_t length = utf8_length(bytes.substr(size))) {
    size += length;
  }
  return size;
}

// Some programs write a line end through two layers that each add a carriage return.
bool is_spare_return(std::string_view text) { return text.starts_with("\r\n") || text.starts_with("\r\r\n"); }

}  // namespace

ByteSource bytes_of(std::string_view bytes) {
  return [bytes](std::span<char> buffer) mutable {
    const std::size_t count = bytes.copy(buffer.data(), buffer.size());
    bytes.remove_prefix(count);
    return count;
  };
}

ByteSource bytes_of(std::FILE* file, std::string label) {
  return [file, label = std::move(label)](std::span<char> buffer) {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file);
    if (std::ferror(file) != 0) {
      throw InputError(
          fmt::format("cannot read {}: {}; check the path", label, std::generic_category().message(errno)));
    }
    return count;
  };
}

TextDecoder::TextDecoder(ByteSource source, std::string label, const std::string& encoding)
    : source_(std::move(source)), label_(std::move(label)) {
  if (encoding.empty()) {
    return;
  }
  converter_ = Utf8Converter::from(encoding);
  if (!converter_) {
    throw InputError(fmt::format("unknown encoding {}; give {} a name such as utf-8, utf-16le or windows-1251",
                                 in_quotes(encoding), option_words("encoding")));
  }
}

bool TextDecoder::append_to(std::string& text) {
  if (ended_) {
    return false;
  }
  bytes_.clear();
  read_bytes();
  const bool is_first = !std::exchange(started_, true);
  if (is_first) {
    remove_byte_order_marks(bytes_);
    if (bytes_.starts_with("PK\x03\x04") || bytes_.starts_with("\xd0\xcf\x11\xe0") || bytes_.starts_with("\x1f\x8b")) {
      throw InputError(
          label_ +
          ": this is a workbook or an archive; save it as plain text, such as CSV, or if it is a table, as .xlsx");
    }
  }
  if (!converter_ && !is_ascii(bytes_)) {
    choose_encoding();
  }
  if (!converter_) {
    decoded_ += bytes_;
  } else if (const bool fits = converter_->convert(bytes_, ended_, decoded_);
             decoded_.find('\0') != std::string::npos) {
    fail(decoded_.substr(0, decoded_.find('\0')), "this is not text, as it has a zero byte", "utf-16le");
  } else if (!fits) {
    fail(decoded_, "this is not text in " + converter_->encoding());
  }
  if (is_first) {
    remove_byte_order_marks(decoded_);
  }
  append_with_plain_line_ends(text);
  return true;
}

// The first line outside ASCII decides. If it is UTF-8 there is nothing to detect, and a later line that is not is an
// error, so a file in two encodings is refused and not garbled.
void TextDecoder::choose_encoding() {
  // The piece may end inside that line.
  read_bytes();
  const auto first = std::ranges::find_if(bytes_, [](unsigned char byte) { return byte >= 0x80; });
  const std::size_t line_end = bytes_.find_first_of("\r\n", static_cast<std::size_t>(first - bytes_.begin()));
  const std::size_t utf8_size = utf8_prefix_size(bytes_);
  constexpr std::size_t max_cut_character_size = 3;
  const bool is_utf8 = utf8_size >= std::min(line_end, bytes_.size() - (ended_ ? 0 : max_cut_character_size));
  converter_ = Utf8Converter::from(is_utf8 ? "UTF-8" : detect_encoding(bytes_));
  if (!converter_) {
    fail(decoded_ + bytes_.substr(0, utf8_size), "this is not UTF-8, and its encoding cannot be told");
  }
  detected_encoding_ = converter_->encoding() == "UTF-8" ? "" : converter_->encoding();
}

void TextDecoder::read_bytes() {
  std::size_t held = bytes_.size();
  bytes_.resize(held + piece_size);
  while (held < bytes_.size() && !ended_) {
    const std::size_t count = source_(std::span(bytes_).subspan(held));
    held += count;
    ended_ = count == 0;
  }
  bytes_.resize(held);
}

void TextDecoder::append_with_plain_line_ends(std::string& text) {
  const std::string_view piece = decoded_;
  // What a carriage return means depends on the two characters after it.
  const std::size_t ready = ended_ ? piece.size() : piece.size() - std::min<std::size_t>(piece.size(), 2);
  const std::size_t start = text.size();
  text += piece.substr(0, ready);
  if (piece.find('\r') != std::string_view::npos) {
    char* out = &text[start];
    for (std::size_t at = 0; at < ready; ++at) {
      if (piece[at] != '\r') {
        *out++ = piece[at];
      } else if (!is_spare_return(piece.substr(at))) {
        *out++ = '\n';
      }
    }
    text.resize(static_cast<std::size_t>(out - text.data()));
  }
  lines_given_ += count_line_ends(std::string_view(text).substr(start));
  decoded_.erase(0, ready);
}

void TextDecoder::fail(std::string before, std::string_view fault, const char* likely_encoding) {
  decoded_ = std::move(before);
  ended_ = true;
  std::string unused;
  append_with_plain_line_ends(unused);
  throw InputError(fmt::format("{}:{}: {}; save the file as UTF-8 text, or name its encoding, as in {}", label_,
                               lines_given_ + 1, fault, option_words("encoding", likely_encoding)));
}

}  // namespace longrun
