#pragma once

// The tables of a slot's run, which give what was observed with its interval.

#include <string>
#include <vector>

#include "games/slot/play/slot_game.hpp"
#include "games/slot/play/tally_layout.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// Adds the columns `key`, `low`, `high` and `exact`, all percentages.
std::vector<Column> with_estimate_columns(std::vector<Column> columns, const std::string& key,
                                          const std::string& heading, double confidence);
/// Adds the cells for those four columns.
std::vector<Cell> with_estimate(std::vector<Cell> cells, const Metric& estimate);

/// The buckets of a round's win.
Table observed_wins_table(const std::vector<OutcomeRow>& buckets, std::uint64_t rounds, double confidence);

/// The tumbles of each kind of spin. `paid_chances` has the paid spin's chance of each number, or is empty.
Table tumbles_table(const SlotGame& game, const Tally& tally, const std::vector<Exact>& paid_chances,
                    double confidence);

}  // namespace longrun::slot
