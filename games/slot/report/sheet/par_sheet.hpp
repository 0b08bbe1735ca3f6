#pragma once

#include <string>
#include <vector>

#include "games/slot/exact/bet_figures.hpp"
#include "longrun/analysis/simulation.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::slot {

/// Adds the exact figures of a bet that no run measures, such as what the cap cuts, its top awards and its cycle.
void add_sheet_metrics(Model& model, const SlotGame& game, const BetFigures& figures);

/// The exact report on one bet, whose experiment has the model of these figures.
Report bet_par_sheet(Experiment experiment, const SlotGame& game, const BetFigures& figures, double confidence);

/// Adds a part for the base game, whose sheet the report is, and one for each of the others' sheets.
void add_bet_parts(Report& report, std::vector<Report> others);

SolveOptions solve_options_of(const ExactRequest& request);

/// Adds the tables that only the chosen bet has, and puts its main figures first.
void complete_par_sheet(Report& report, const SlotGame& game, const BetFigures& figures, const ExactRequest& request);

/// A warning for each pay that none of a machine's spins can win, and for spins that can win
/// nothing. Where the figures do not list a spin's wins, it goes by the most that the reels can show.
std::vector<std::string> idle_pay_warnings(const SlotGame& game, const BetFigures& figures);

}  // namespace longrun::slot
