#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// Gives a model the figure `house_edge_per_round`, for a bet that lasts `mean_length` rolls or spins. `verb` is
/// "roll" or "spin".
void add_edge_per_round(Model& model, const Fraction& mean_length, std::string_view verb);

struct SheetBet {
  /// With the file's claims about it, and with `add_edge_per_round` done.
  Experiment experiment;
  /// In words: "7 to 6".
  std::string pay;
};

/// Adds a part for each bet to the exact report on the default bet, checks its claims, and judges the whole report.
void add_bet_sheet(Report& report, std::vector<SheetBet> bets, std::string_view verb);

}  // namespace longrun
