#pragma once

#include "games/slot/exact/round_figures.hpp"

namespace longrun::slot {

/// Fills in the `notes` on what the figures lack, why, and how else to get it, and their `rounds_for_more`.
/// `can_be_run` is false if some spin is known to stop a run.
void note_missing_figures(const SolvedBet& solved, const SolveOptions& options, bool can_be_run, BetFigures& figures);

}  // namespace longrun::slot
