#pragma once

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

}  // namespace longrun::slot
