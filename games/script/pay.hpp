#pragma once

#include <cstdint>
#include <lua.hpp>
#include <optional>

#include "longrun/analysis/exact.hpp"

namespace longrun::script {

/// An amount in bets, in lowest terms.
struct Pay {
  std::uint64_t numerator = 0;
  std::uint64_t denominator = 1;

  [[nodiscard]] Fraction fraction() const { return ratio(numerator, denominator); }
  auto operator<=>(const Pay&) const = default;
};

/// A number may have four decimals, so this many parts make a bet.
inline constexpr std::uint64_t decimal_parts = 10'000;

/// Reads a fraction in quotes, or a number of up to four decimals. Throws InputError for anything else, and for an
/// amount below 0.
Pay pay_at(lua_State* lua, int index);
/// Takes a number of bets as a count of their `parts`, which must be whole but for the rounding of Lua's arithmetic.
std::uint64_t parts_at(lua_State* lua, int index, std::uint64_t parts);
/// The same, with nothing in place of a fault.
std::optional<std::uint64_t> parts_of(double bets, std::uint64_t parts);

}  // namespace longrun::script
