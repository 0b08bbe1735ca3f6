#include "games/slot/exact/payable_wins.hpp"

#include <algorithm>
#include <numeric>

namespace longrun::slot {
namespace {

constexpr std::size_t small_amounts = 8192;

}  // namespace

PayableWins::PayableWins(const Solution& solution) : cap_(solution.machine.max_win) {
  const SpinDistribution free =
      solution.free ? solution.free->distribution.value_or(SpinDistribution()) : SpinDistribution();
  const bool retriggers =
      std::ranges::any_of(free.results, [](const WeightedResult& result) { return result.award > 0; });
  std::vector<std::uint64_t> trigger_wins;
  const SpinDistribution paid = solution.base.distribution.value_or(SpinDistribution());
  for (const WeightedResult& result : paid.results) {
    if (result.award == 0 || result.credits >= cap_) {
      without_feature_.push_back(std::min(result.credits, cap_));
    } else {
      trigger_wins.push_back(result.credits);
      largest_ = std::max<Integer>(
          largest_, retriggers ? Integer(cap_) : result.credits + Integer(result.award) * free.results.back().credits);
    }
  }
  add_free_spins(trigger_wins, free);
}

// A trigger's win plus any number of free spins' wins.
void PayableWins::add_free_spins(const std::vector<std::uint64_t>& trigger_wins, const SpinDistribution& free) {
  std::uint64_t step = 0;
  for (const std::uint64_t credits : trigger_wins) {
    step = std::gcd(step, credits);
  }
  for (const WeightedResult& result : free.results) {
    step = std::gcd(step, result.credits);
  }
  step_ = std::max<std::uint64_t>(step, 1);
  with_feature_.resize(small_amounts);
  for (const std::uint64_t credits : trigger_wins) {
    if (credits / step_ < small_amounts) {
      with_feature_[credits / step_] = true;
    }
  }
  for (const WeightedResult& result : free.results) {
    for (std::size_t amount = result.credits / step_; amount < small_amounts; ++amount) {
      with_feature_[amount] = with_feature_[amount] || with_feature_[amount - (result.credits / step_)];
    }
  }
}

bool PayableWins::contains(std::uint64_t credits) const {
  if (std::ranges::binary_search(without_feature_, credits)) {
    return true;
  }
  if (credits > cap_ || credits > largest_) {
    return false;
  }
  return credits == cap_ ||
         (credits % step_ == 0 && (credits / step_ >= small_amounts || with_feature_[credits / step_]));
}

}  // namespace longrun::slot
