#include "games/slot/exact/payable_wins.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace longrun::slot {
namespace {

constexpr std::size_t small_amounts = 8192;

}  // namespace

// A round with features wins what its paid spin does, plus any number of spins' and prizes' wins.
PayableWins::PayableWins(const WinSizes& sizes, std::optional<double> largest_round, Credits cap)
    : cap_(cap),
      without_feature_(sizes.settled),
      with_feature_(small_amounts),
      largest_(sizes.starts.empty() ? -1 : largest_round.value_or(HUGE_VAL)) {
  for (const std::vector<Credits>* amounts : {&sizes.starts, &sizes.steps}) {
    std::ranges::for_each(*amounts, [&](Credits credits) { step_ = std::gcd(step_, credits); });
  }
  step_ = std::max<std::uint64_t>(step_, 1);
  for (const Credits credits : sizes.starts) {
    if (credits / step_ < small_amounts) {
      with_feature_[credits / step_] = true;
    }
  }
  for (const Credits credits : sizes.steps) {
    for (std::size_t amount = credits / step_; amount < small_amounts; ++amount) {
      with_feature_[amount] = with_feature_[amount] || with_feature_[amount - (credits / step_)];
    }
  }
}

bool PayableWins::contains(std::uint64_t credits) const {
  if (std::ranges::binary_search(without_feature_, credits)) {
    return true;
  }
  if (credits > cap_ || static_cast<double>(credits) > largest_) {
    return false;
  }
  return credits == cap_ ||
         (credits % step_ == 0 && (credits / step_ >= small_amounts || with_feature_[credits / step_]));
}

}  // namespace longrun::slot
