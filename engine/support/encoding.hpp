#pragma once

// uchardet names encodings, and ICU converts them.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

struct UConverter;

namespace longrun {

/// The likeliest encoding of the bytes, or an empty string if they give too little to go by.
std::string detect_encoding(std::string_view bytes);

/// What a report says of a file whose encoding was detected.
std::string detected_encoding_note(std::string_view file, std::string_view encoding);

/// Half of a surrogate pair becomes U+FFFD.
void append_as_utf8(std::u16string_view units, std::string& text);

/// Converts a stream to UTF-8. A character may straddle two calls.
class Utf8Converter {
 public:
  /// An unknown name gives nothing.
  static std::optional<Utf8Converter> from(std::string encoding);

  /// Appends to `text`. At bytes that do not fit the encoding it stops, and returns false.
  bool convert(std::string_view bytes, bool is_last, std::string& text);

  [[nodiscard]] const std::string& encoding() const { return encoding_; }

 private:
  using Handle = std::unique_ptr<UConverter, void (*)(UConverter*)>;

  Utf8Converter(std::string encoding, Handle converter)
      : encoding_(std::move(encoding)), converter_(std::move(converter)) {}

  std::string encoding_;
  Handle converter_;
  std::u16string units_;
};

}  // namespace longrun
