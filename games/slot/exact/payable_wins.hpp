#pragma once

#include "games/slot/exact/solution.hpp"

namespace longrun::slot {

/// Which amounts a round can win. It is exact without free spins. With them it may allow an amount that the game
/// cannot in fact reach, and it never refuses one that it can.
class PayableWins {
 public:
  /// The game must have been solved in full.
  explicit PayableWins(const Solution& solution);

  [[nodiscard]] bool contains(std::uint64_t credits) const;

 private:
  void add_free_spins(const std::vector<std::uint64_t>& trigger_wins, const SpinDistribution& free);

  std::uint64_t cap_;
  std::vector<std::uint64_t> without_feature_;
  // With free spins: in units of `step_`, and any multiple of it past the end, up to `largest_`.
  std::vector<bool> with_feature_;
  std::uint64_t step_ = 1;
  Integer largest_ = -1;
};

}  // namespace longrun::slot
