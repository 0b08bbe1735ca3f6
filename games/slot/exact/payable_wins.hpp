#pragma once

#include "games/slot/exact/bet_figures.hpp"

namespace longrun::slot {

/// Which amounts a round can win. It is exact without features. With them it may allow an amount that the game
/// cannot in fact reach, and it never refuses one that it can.
class PayableWins {
 public:
  PayableWins(const WinSizes& sizes, std::optional<double> largest_round, Credits cap);

  [[nodiscard]] bool contains(std::uint64_t credits) const;

 private:
  std::uint64_t cap_;
  std::vector<std::uint64_t> without_feature_;
  // With features: in units of `step_`, and any multiple of it past the end, up to `largest_`.
  std::vector<bool> with_feature_;
  std::uint64_t step_ = 0;
  double largest_;
};

}  // namespace longrun::slot
