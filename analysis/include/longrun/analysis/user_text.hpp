#pragma once

// What a front end needs to read and show text as the library does.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "longrun/analysis/exact.hpp"

namespace longrun::user_text {

/// "100000000", "1e8", "2.5e9", "100_000_000", "100,000,000" or "100M". Nothing for any other text.
std::optional<std::uint64_t> read_count(std::string_view text);

/// "0.95", "95%" or "-1.5e-3", without rounding. Nothing for any other text.
std::optional<Fraction> read_number(std::string_view text);

/// Escapes control characters, direction overrides and broken UTF-8, so that a user's text cannot drive a terminal.
/// A message may hold a path as it was given, so pass messages through this.
std::string printable(std::string_view text);

/// For a message: printable, in quotes, and cut if it is long.
std::string in_quotes(std::string_view text);

/// A message such as "unknown bet 'pas'; did you mean 'pass'? Known: pass, dont-pass".
std::string unknown_name(std::string_view what, std::string_view name, const std::vector<std::string>& known);

/// Such as "5.1 billion".
std::string show_rate(double rate);

}  // namespace longrun::user_text
