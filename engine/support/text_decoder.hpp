#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/support/encoding.hpp"

namespace longrun {

/// Fills the start of a buffer and says how many bytes it gave. 0 is the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// The bytes must outlive the source.
ByteSource bytes_of(std::string_view bytes);

/// The file stays the caller's, and may be a pipe. A failed read throws InputError, naming `label`.
ByteSource bytes_of(std::FILE* file, std::string label);

/// Turns text as editors and spreadsheets save it into UTF-8 with "\n", a piece at a time.
class TextDecoder {
 public:
  /// With no `encoding`, that of a text that is not UTF-8 is detected. Throws InputError for an unknown one.
  TextDecoder(ByteSource source, std::string label, const std::string& encoding = {});

  /// Appends the next piece. False at the end. Throws InputError for bytes that are not text.
  bool append_to(std::string& text);

  /// It is empty for UTF-8, for an encoding that was given, and until there is text outside ASCII.
  [[nodiscard]] const std::string& detected_encoding() const { return detected_encoding_; }

 private:
  void choose_encoding();
  /// Adds a piece to `bytes_`.
  void read_bytes();
  void append_with_plain_line_ends(std::string& text);
  /// `before` is the text between what was given and the fault.
  [[noreturn]] void fail(std::string before, std::string_view fault, const char* likely_encoding = "windows-1252");

  ByteSource source_;
  std::string label_;
  std::string bytes_;
  /// UTF-8 that still has its own line ends.
  std::string decoded_;
  std::string detected_encoding_;
  std::optional<Utf8Converter> converter_;
  std::uint64_t lines_given_ = 0;
  bool started_ = false;
  bool ended_ = false;
};

}  // namespace longrun
