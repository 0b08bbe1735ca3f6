#include "engine/support/text_decoder.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <numeric>
#include <system_error>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::size_t piece_size = std::size_t{1} << 16U;
constexpr std::size_t longest_character = 4;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

bool is_ascii(std::string_view bytes) {
  const auto merge = [](std::uint8_t bits, char byte) -> std::uint8_t {
    return bits | static_cast<std::uint8_t>(byte);
  };
  return std::accumulate(bytes.begin(), bytes.end(), std::uint8_t{0}, merge) < 0x80;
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

TextDecoder::TextDecoder(ByteSource source, std::string label) : source_(std::move(source)), label_(std::move(label)) {}

bool TextDecoder::append_to(std::string& text) {
  if (ended_) {
    return false;
  }
  read_bytes();
  if (!started_) {
    choose_encoding();
  }
  if (utf16_ != nullptr) {
    decode_utf16();
  } else {
    decode_bytes();
  }
  std::size_t marks = 0;
  while (!started_ && std::string_view(decoded_).substr(marks).starts_with(byte_order_mark)) {
    marks += byte_order_mark.size();
  }
  decoded_.erase(0, marks);
  started_ = true;
  if (decoded_.find('\0') != std::string::npos) {
    throw InputError(label_ + ": this is not a text file; save it as UTF-8 text");
  }
  append_with_plain_line_ends(text);
  return true;
}

void TextDecoder::read_bytes() {
  std::size_t held = bytes_.size();
  bytes_.resize(piece_size);
  while (held < piece_size && !ended_) {
    const std::size_t count = source_(std::span(bytes_).subspan(held));
    held += count;
    ended_ = count == 0;
  }
  bytes_.resize(held);
}

void TextDecoder::choose_encoding() {
  if (bytes_.starts_with("PK\x03\x04") || bytes_.starts_with("\xd0\xcf\x11\xe0") || bytes_.starts_with("\x1f\x8b")) {
    throw InputError(label_ + ": this is a workbook or an archive; save it as plain text, such as CSV");
  }
  // UTF-16 without a byte-order mark gives itself away by the zero beside its first letter.
  const bool one_zero = bytes_.size() >= 2 && (bytes_[0] == 0) != (bytes_[1] == 0);
  if (bytes_.starts_with("\xff\xfe") || (one_zero && bytes_[1] == 0)) {
    utf16_ = "UTF-16LE";
  } else if (bytes_.starts_with("\xfe\xff") || one_zero) {
    utf16_ = "UTF-16BE";
  }
}

void TextDecoder::decode_utf16() {
  bytes_.erase(0, convert(bytes_, utf16_));
  if (ended_ && !bytes_.empty()) {
    refuse_as_unreadable();
  }
}

void TextDecoder::decode_bytes() {
  if (is_ascii(bytes_)) {
    decoded_ += bytes_;
    bytes_.clear();
    return;
  }
  const std::string_view bytes = bytes_;
  const std::size_t last_start = ended_ ? bytes.size() : bytes.size() - longest_character;
  std::size_t at = 0;
  std::size_t copied = 0;
  while (at < last_start) {
    const std::size_t length = static_cast<std::uint8_t>(bytes[at]) < 0x80 ? 1 : utf8_length(bytes.substr(at));
    if (length == 0) {
      decoded_ += bytes.substr(copied, at - copied);
      convert(std::span(bytes_).subspan(at, 1), "WINDOWS-1252");
      copied = ++at;
    }
    at += length;
  }
  decoded_ += bytes.substr(copied, at - copied);
  bytes_.erase(0, at);
}

std::size_t TextDecoder::convert(std::span<char> bytes, const char* encoding) {
  if (!converter_) {
    iconv_t opened = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
      throw InputError(fmt::format("{}: this system cannot read {}; save the file as UTF-8", label_, encoding));
    }
    converter_.reset(opened, iconv_close);
  }
  std::size_t in_left = bytes.size();
  std::size_t out_left = 3 * bytes.size();
  decoded_.resize(decoded_.size() + out_left);
  char* in = bytes.data();
  char* out = &decoded_[decoded_.size() - out_left];
  const bool is_broken = iconv(converter_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX && errno != EINVAL;
  decoded_.resize(decoded_.size() - out_left);
  if (is_broken) {
    refuse_as_unreadable();
  }
  return bytes.size() - in_left;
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
  lines_given_ += static_cast<std::uint64_t>(std::ranges::count(std::string_view(text).substr(start), '\n'));
  decoded_.erase(0, ready);
}

void TextDecoder::refuse_as_unreadable() const {
  throw InputError(fmt::format("{}:{}: this is not readable text; save the file as UTF-8", label_,
                               lines_given_ + static_cast<std::uint64_t>(std::ranges::count(decoded_, '\n')) + 1));
}

}  // namespace longrun
