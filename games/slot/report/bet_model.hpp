#pragma once

#include <optional>

#include "games/slot/exact/bet_figures.hpp"

namespace longrun::slot {

/// The model of one bet of a machine that is not classic. Given `base_return`, a run warns if this bet's comes out far
/// from it.
Model make_bet_model(const SlotGame& game, const BetFigures& figures,
                     const std::optional<Metric>& base_return = std::nullopt);

}  // namespace longrun::slot
