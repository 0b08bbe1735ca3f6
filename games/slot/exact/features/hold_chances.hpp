#pragma once

#include <vector>

#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/features/hold.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

struct HoldChances {
  /// The chance of ending with each number of cells held, from 0 to all.
  std::vector<Exact> held;
  Exact mean_respins;
};

HoldChances hold_chances(const Hold& hold, const AwardSize& award, std::size_t window_cells);

}  // namespace longrun::slot
