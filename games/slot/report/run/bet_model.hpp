#pragma once

#include <optional>

#include "games/slot/exact/bet_figures.hpp"

namespace longrun::slot {

/// Given `base_return`, a run warns if this bet's return comes out far from it.
Model make_bet_model(const SlotGame& game, const BetFigures& figures,
                     const std::optional<Metric>& base_return = std::nullopt);

/// Such as "lines" or "clusters".
const char* symbol_wins_name(const Mode& mode);
/// The wins that are apart from those: "scatters", "collectors" or both.
const char* scatter_wins_name(const Mode& mode);

/// The paid spin's wins, its scatters and each feature, all before any cap, and then what the cap cuts.
std::vector<ReturnSource> return_parts(const SlotGame& game, const BetFigures& figures);

/// Such as "5 to under 10 bets".
std::string bucket_name(std::size_t bucket);

}  // namespace longrun::slot
