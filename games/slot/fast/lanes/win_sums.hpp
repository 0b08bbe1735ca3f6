#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot::lanes {

/// Adds up the wins of a listing by what they are, each with the weight of its spin.
class WinSums {
 public:
  struct Sum {
    Uint128 weight = 0;
    /// They have the tumble's multiplier.
    Uint128 credits = 0;
  };

  /// One for each spin of the batch, or null if all are 1.
  const std::uint64_t* weights = nullptr;

  explicit WinSums(const Mode& mode) : tumble_(mode.tumble), counts_(mode.heights.cells().count() + 1) {}

  /// The win has no multiplier but its wilds'.
  void add(const Combination& won, Credits win, std::uint32_t tumbles, std::uint64_t weight) {
    std::vector<Sum>& of_kind = sums_[static_cast<std::size_t>(won.kind)];
    const std::size_t place = (won.rule * counts_) + won.count;
    if (place >= of_kind.size()) [[unlikely]] {
      of_kind.resize(place + 1);
    }
    const std::uint64_t multiplier = won.kind == Combination::Kind::scatter ? 1 : tumble_.multiplier_after(tumbles);
    of_kind[place].weight += weight;
    of_kind[place].credits += Uint128{weight} * saturated_product(win, multiplier);
  }

  /// Calls `take(combination, sum)` for each kind, rule and count that has any weight.
  template <class Take>
  void hand_in(Take take) const {
    for (std::size_t kind = 0; kind < sums_.size(); ++kind) {
      for (std::size_t place = 0; place < sums_[kind].size(); ++place) {
        if (const Sum& sum = sums_[kind][place]; sum.weight > 0) {
          take({.kind = static_cast<Combination::Kind>(kind), .rule = place / counts_, .count = place % counts_}, sum);
        }
      }
    }
  }

 private:
  const Tumble& tumble_;
  std::size_t counts_;
  /// For each kind, by rule and then by count.
  std::array<std::vector<Sum>, static_cast<std::size_t>(Combination::Kind::nothing)> sums_;
};

}  // namespace longrun::slot::lanes
