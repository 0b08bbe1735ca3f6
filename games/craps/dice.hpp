#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "engine/support/lists.hpp"
#include "longrun/engine/draws.hpp"

namespace longrun::craps {

inline constexpr unsigned die_faces = 6;
inline constexpr unsigned highest_total = 2 * die_faces;

/// Two dice, whichever showed which.
struct Throw {
  unsigned low = 1;
  unsigned high = 1;

  [[nodiscard]] constexpr unsigned total() const { return low + high; }
  [[nodiscard]] constexpr bool is_pair() const { return low == high; }
  /// Its place in `throws`.
  [[nodiscard]] constexpr std::size_t index() const { return ((low - 1) * (2 * die_faces - low) / 2) + high - 1; }
};

constexpr Throw throw_of(unsigned first, unsigned second) {
  return {.low = std::min(first, second), .high = std::max(first, second)};
}

inline constexpr auto throws = [] {
  std::array<Throw, die_faces*(die_faces + 1) / 2> all;
  for (unsigned low = 1; low <= die_faces; ++low) {
    for (unsigned high = low; high <= die_faces; ++high) {
      all[throw_of(low, high).index()] = throw_of(low, high);
    }
  }
  return all;
}();

struct Die {
  /// In lowest terms.
  std::array<std::uint32_t, die_faces> weights{1, 1, 1, 1, 1, 1};

  [[nodiscard]] constexpr std::uint32_t range() const { return std::accumulate(weights.begin(), weights.end(), 0U); }

  /// The first face whose running total of weights exceeds the draw.
  [[nodiscard]] constexpr unsigned face(std::uint32_t draw) const {
    unsigned shown = 1;
    std::uint32_t sum = 0;
    for (const std::uint32_t weight : weights) {
      sum += weight;
      shown += draw >= sum ? 1 : 0;
    }
    return shown;
  }

  unsigned roll(Draws& draws) const { return face(draws.below(range())); }

  bool operator==(const Die&) const = default;
};

struct Dice {
  Die first;
  Die second;

  [[nodiscard]] bool fair() const { return *this == Dice(); }
  /// The sum of all throws' weights.
  [[nodiscard]] std::uint32_t range() const { return first.range() * second.range(); }

  [[nodiscard]] std::uint32_t weight(Throw dice) const {
    const std::uint32_t in_order = first.weights[dice.low - 1] * second.weights[dice.high - 1];
    return in_order + (dice.is_pair() ? 0 : first.weights[dice.high - 1] * second.weights[dice.low - 1]);
  }

  [[nodiscard]] std::uint32_t weight_of_total(std::size_t total) const {
    return summed(throws, [&](Throw dice) { return dice.total() == total ? weight(dice) : 0U; });
  }

  bool operator==(const Dice&) const = default;
};

}  // namespace longrun::craps
