#include "games/slot/fast/lanes/spin_record.hpp"

#include <algorithm>
#include <utility>

namespace longrun::slot::lanes {

void SpinLog::hand_over(const SpinRecord& record, Awards& list) const {
  const auto first = std::ssize(list);
  for (std::uint32_t place = record.last_award; place != 0; place = awards[place].previous) {
    list.push_back(awards[place].award);
  }
  std::reverse(list.begin() + first, list.end());
}

SpinResult SpinLog::result_of(const SpinRecord& record, const Mode& mode, std::uint64_t& tumbles,
                              std::uint64_t& multiplier_total) const {
  SpinRecord whole = record;
  if (mode.tumble.keeps) {
    for (std::uint32_t place = record.last_win; place != 0; place = wins[place].previous) {
      const std::uint64_t multiplier = mode.tumble.multiplier_after(tumbles + wins[place].tumbles);
      whole.symbol_credits = saturated_sum(whole.symbol_credits, saturated_product(wins[place].credits, multiplier));
    }
    tumbles += record.tumbles;
  }
  if (mode.multiplier_symbol.keeps && whole.multiplier_sum > 0 && whole.symbol_credits > 0) {
    multiplier_total += std::exchange(whole.multiplier_sum, 0);
    whole.symbol_credits = saturated_product(whole.symbol_credits, multiplier_total);
  }
  return lanes::result_of(whole);
}

}  // namespace longrun::slot::lanes
