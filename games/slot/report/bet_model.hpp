#pragma once

#include <optional>

#include "games/slot/exact/bet_figures.hpp"

namespace longrun::slot {

/// The model of one bet of a machine that is not classic. Given `base_mean`, the base game's exact mean win, a run
/// warns if this bet's is not known exactly and comes out far from it.
Model make_bet_model(const SlotGame& game, const BetFigures& figures,
                     const std::optional<Exact>& base_mean = std::nullopt);

}  // namespace longrun::slot
