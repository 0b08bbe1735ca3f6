#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace longrun {

/// Escapes control characters, direction overrides and broken UTF-8, so that a user's text cannot drive a terminal.
std::string printable(std::string_view text);

/// A user's text for a message: in quotes, and cut if it is long.
std::string in_quotes(std::string_view text);

/// The length of the well-formed UTF-8 character that `text` starts with, or 0.
std::size_t utf8_length(std::string_view text);

/// Whether it starts with a digit of any script.
bool starts_with_digit(std::string_view text);

/// How many columns of a terminal it takes: two for a Chinese character, and none for a combining accent.
std::size_t display_width(std::string_view text);

/// Without white space or zero-width spaces at its ends.
std::string_view trimmed(std::string_view text);

std::string lower_case(std::string_view text);

/// A key by which to match names, whatever their case and however their accents are composed (NFKC_Casefold).
std::string caseless(std::string_view text);

/// The pieces of a text that lie between any of the `separators`, leaving out the empty ones.
std::vector<std::string> pieces_of(std::string_view text, std::string_view separators);

/// With "or", it gives "2, 3 or 12".
std::string in_series(const std::vector<std::string>& items, std::string_view conjunction);

/// The number that is the whole of the text, written as a program writes it.
template <class Number>
std::optional<Number> plain_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// 1234567 gives "1,234,567".
std::string with_commas(std::uint64_t number);

/// "1 reel", "2 reels".
std::string counted(std::uint64_t number, std::string_view noun);

/// The known name that `name` is probably a typo for, or an empty string.
std::string nearest_name(std::string_view name, const std::vector<std::string>& known);

/// A message such as "unknown bet 'pas'; did you mean 'pass'? Known: pass, dont-pass".
std::string unknown_name(std::string_view what, std::string_view name, const std::vector<std::string>& known);

}  // namespace longrun
