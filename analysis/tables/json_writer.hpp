#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace longrun {

/// A report's table whose one column has this key holds each row as JSON text. Only the report's JSON has such a table.
inline constexpr const char* json_row_key = "{}";

/// Text that is JSON already.
struct RawJson {
  std::string_view text;
};

/// Appends JSON to a string, on one line and in ASCII. It builds no tree, and so keeps up with a game's rules.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& text) : text_(text) {}

  /// A value is a whole or a real number, a truth, a text, `RawJson`, or a function that writes one.
  template <class Value>
  JsonWriter& value(const Value& value) {
    separate();
    if constexpr (std::is_invocable_v<Value>) {
      value();
    } else if constexpr (std::same_as<Value, RawJson>) {
      text_ += value.text;
    } else if constexpr (std::same_as<Value, bool>) {
      text_ += value ? "true" : "false";
    } else if constexpr (std::is_arithmetic_v<Value>) {
      std::array<char, 32> digits;
      text_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
    } else {
      quote(value);
    }
    return *this;
  }

  /// The key must be plain ASCII.
  template <class Value>
  JsonWriter& field(std::string_view key, const Value& content) {
    separate();
    text_ += '"';
    text_ += key;
    text_ += '"';
    text_ += ':';
    return value(content);
  }

  template <class Value>
  JsonWriter& field_if(bool is_wanted, std::string_view key, const Value& content) {
    return is_wanted ? field(key, content) : *this;
  }

  /// The same as `field`, for a key that a user has chosen.
  template <class Value>
  JsonWriter& entry(std::string_view key, const Value& content) {
    value(key);
    text_ += ':';
    return value(content);
  }

  /// These give values, which refer to their arguments. `write_fields` calls `field`, and `write` calls `value`.
  template <class WriteFields>
  auto object(const WriteFields& write_fields) {
    return [this, &write_fields] {
      text_ += '{';
      write_fields();
      text_ += '}';
    };
  }

  template <class Range, class Write>
  auto list(const Range& items, const Write& write) {
    return [this, &items, &write] {
      text_ += '[';
      for (const auto& item : items) {
        write(item);
      }
      text_ += ']';
    };
  }

 private:
  void separate() {
    if (const char last = text_.empty() ? '\n' : text_.back();
        last != '{' && last != '[' && last != ':' && last != ',' && last != '\n') {
      text_ += ',';
    }
  }
  void quote(std::string_view text);

  std::string& text_;
};

}  // namespace longrun
