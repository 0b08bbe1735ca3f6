#include "games/slot/exact/windows/award_sizes.hpp"

#include <algorithm>

namespace longrun::slot {

AwardSize sized_for(const Machine& machine, AwardSize award) {
  AwardSize sized{.feature = award.feature, .count = award.count};
  if (const Hold* hold = machine.features[award.feature].hold()) {
    sized.cells = award.cells > 0 ? award.cells : hold->start_cells.value_or(0);
    sized.by_reel = hold->differs_by_reel() ? award.by_reel : sized.by_reel;
    sized.cash_cells = hold->largest_cash ? award.cash_cells : 0;
    sized.cash_table = sized.cash_cells > 0 ? award.cash_table : 0;
  }
  return sized;
}

std::size_t cash_table_of(const Machine& machine, const Mode& mode) {
  const std::vector<const Mode*> modes = machine.modes();
  const auto draws_alike = [&](const Mode* other) {
    return other->cash.amounts == mode.cash.amounts && other->cash.choice == mode.cash.choice;
  };
  return static_cast<std::size_t>(std::ranges::find_if(modes, draws_alike) - modes.begin());
}

AwardSize award_for_run(const Trigger& trigger, const Mode& mode, std::size_t run) {
  AwardSize award{.feature = trigger.feature,
                  .count = static_cast<std::uint32_t>(trigger.awards[run]),
                  .cells = run,
                  .cash_cells = (trigger.symbols & ~mode.cash.symbols).none() ? run : 0};
  for (const std::size_t reel : std::span(trigger.reels).first(run)) {
    award.by_reel[reel] = 1;
  }
  return award;
}

}  // namespace longrun::slot
