#pragma once

// ICU and uchardet name encodings, and ICU converts them.

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace longrun {

/// The encoding of a file, from its first bytes and from a part that is not ASCII. It is empty for the default:
/// UTF-8, with any other byte taken as Windows-1252, since a log that two programs wrote may mix them.
std::string name_encoding(std::string_view opening, std::string_view part);

/// Whether a byte stands between words, and so is no part of a longer character.
constexpr bool is_word_break(char byte) { return static_cast<unsigned char>(byte) < '@'; }

/// Converts a stream to UTF-8. A character may straddle two calls.
class Utf8Converter {
 public:
  /// An empty name is the default of `name_encoding`. Throws InputError for an unknown one.
  explicit Utf8Converter(std::string encoding);

  /// Appends to `text`. At bytes that do not fit the encoding it stops, and returns false.
  bool convert(std::string_view bytes, bool is_last, std::string& text);

  [[nodiscard]] const std::string& encoding() const { return encoding_; }

 private:
  std::string encoding_;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
  std::u16string units_;
};

}  // namespace longrun
