#pragma once

// Numbers as people type them, read without rounding.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "longrun/analysis/exact.hpp"

namespace longrun {

struct Decimal {
  Fraction value;
  /// The worth of the last digit written: 1/1000 for "0.125" and for "12.5%".
  Fraction last_digit;
};

/// It reads "0.95", "95%" and "-1.5e-3".
std::optional<Decimal> parse_decimal(std::string_view text);

/// The point and the decimals of `parts` over `unit`, up to eight of them: ".25" for 5 over 4, and "" for 8 over 4.
std::string decimals_of(std::uint64_t parts, std::uint64_t unit);

/// It reads a fraction such as "192/216".
std::optional<Fraction> parse_fraction(std::string_view text);

/// It reads "100000000", "1e8", "2.5e9", "100_000_000", "100,000,000", "100M". The suffixes are K, M, G or B, and T.
std::optional<std::uint64_t> parse_count(std::string_view text);

}  // namespace longrun
