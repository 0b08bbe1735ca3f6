#pragma once

// What a window starts or collects is known from a few counts. The values of cash are drawn apart from everything else,
// so a window need only count its collectors and its cash.

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// The award as the solver tells awards apart, which is without whatever its feature takes no notice of.
AwardSize sized_for(const Machine& machine, AwardSize award);

/// The `AwardSize::cash_table` of this mode's awards.
std::size_t cash_table_of(const Machine& machine, const Mode& mode);

/// The award of a trigger on lines for a run of this length, but for its `cash_table`. It counts the run's cash only
/// if all the trigger's symbols have some.
AwardSize award_for_run(const Trigger& trigger, const Mode& mode, std::size_t run);

struct CollectorMeans {
  /// It is empty if they never win.
  WinsByPay wins;
  Fraction credits;
  double mean_square = 0;
};

Chances<Credits> cash_values(const Cash& cash);

/// What a spin's collectors win, before its own multiplier.
CollectorMeans collector_means(const Cash& cash, const Chances<Collection>& collections);

/// The outcomes with their collectors' wins in their results. They mean nothing once the budget is spent.
Chances<SpinOutcome> with_collected_cash(const Chances<SpinOutcome>& outcomes, const Cash& cash, WorkBudget& budget);

}  // namespace longrun::slot
