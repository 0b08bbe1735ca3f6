#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace longrun {

/// Fills the start of a buffer and says how many bytes it gave. 0 is the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// The bytes must outlive the source.
ByteSource bytes_of(std::string_view bytes);

/// The file stays the caller's, and may be a pipe. A failed read throws InputError, naming `label`.
ByteSource bytes_of(std::FILE* file, std::string label);

/// Turns text as editors and spreadsheets save it into UTF-8 with "\n", a piece at a time. It reads UTF-8 and UTF-16,
/// and takes a byte that is not part of a UTF-8 character as Windows-1252.
class TextDecoder {
 public:
  TextDecoder(ByteSource source, std::string label);

  /// Appends the next piece, of at most 200 KiB. False at the end. Throws InputError for bytes that are not text.
  bool append_to(std::string& text);

 private:
  void read_bytes();
  void choose_encoding();
  void decode_utf16();
  void decode_bytes();
  /// Returns how many bytes it used: a character cut short is left.
  std::size_t convert(std::span<char> bytes, const char* encoding);
  void append_with_plain_line_ends(std::string& text);
  [[noreturn]] void refuse_as_unreadable() const;

  ByteSource source_;
  std::string label_;
  std::string bytes_;
  /// UTF-8 that still has its own line ends.
  std::string decoded_;
  std::shared_ptr<void> converter_;
  const char* utf16_ = nullptr;
  std::uint64_t lines_given_ = 0;
  bool started_ = false;
  bool ended_ = false;
};

}  // namespace longrun
