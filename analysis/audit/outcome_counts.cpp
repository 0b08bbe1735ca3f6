#include "analysis/audit/outcome_counts.hpp"

#include <numeric>

namespace longrun {

OutcomeCounts::OutcomeCounts(std::size_t outcome_count)
    : counts_(outcome_count), pairs_(2 * outcome_count * outcome_count) {}

void OutcomeCounts::add(std::span<const std::uint8_t> outcomes) {
  if (outcomes.empty()) {
    return;
  }
  order_.add(outcomes);
  if (!last_) {
    ++counts_.at(outcomes.front());
  }
  const std::size_t size = counts_.size();
  std::size_t last = last_.value_or(outcomes.front());
  std::size_t phase = phase_;
  for (const std::size_t outcome : outcomes.subspan(last_ ? 0 : 1)) {
    ++counts_[outcome];
    ++pairs_[(((phase * size) + last) * size) + outcome];
    last = outcome;
    phase ^= 1U;
  }
  last_ = last;
  phase_ = phase;
}

std::uint64_t OutcomeCounts::total() const { return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0}); }

}  // namespace longrun
