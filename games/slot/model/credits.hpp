#pragma once

#include <algorithm>
#include <cstdint>

namespace longrun::slot {

/// An amount of money, in the machine's own unit: the largest part of a credit that makes all its amounts whole.
using Credits = std::uint64_t;

/// The most that one pay may be, and that one spin of a classic machine may be able to win.
inline constexpr Credits max_spin_win = 1'000'000'000'000'000;
/// Sums and products of credits stop here, which keeps them within 64 bits.
inline constexpr Credits max_round_win = 1'000'000'000'000'000'000;

/// Both terms must be at most `max_round_win`.
constexpr Credits saturated_sum(Credits a, Credits b) { return std::min(a + b, max_round_win); }

constexpr Credits saturated_product(Credits a, std::uint64_t b) {
  Credits product = 0;
  return __builtin_mul_overflow(a, b, &product) ? max_round_win : std::min(product, max_round_win);
}

}  // namespace longrun::slot
