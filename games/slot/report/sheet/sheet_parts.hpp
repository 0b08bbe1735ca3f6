#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/exact/common/exact_means.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// The pay in the rules, before any multiplier.
Credits listed_pay(const Mode& mode, const CombinationKey& key);

/// The largest listed pay, prize or jackpot, its odds, and the largest round, which may be infinite.
std::vector<Metric> award_figures(const Machine& machine, const Bet& bet, const BetFigures& figures);

/// Says whether a round's win has a limit, and whether the cap can be reached.
std::string largest_round_note(const Machine& machine, const BetFigures& figures);

/// What to say after the name of a carried state whose figures leave out the cap.
const char* cap_words(const CarriedFigures& carried, const BetFigures& figures);

/// The product of the reels' total weights. Nothing if there are several sets of reels.
std::optional<Integer> cycle_of(const Mode& mode);

/// Gives its mean size in bets. `wins` is how often a round wins it.
Known mean_jackpot(const Machine& machine, const Bet& bet, const Jackpot& jackpot, const Known& wins);

/// The first column, and then one for each reel.
std::vector<Column> with_reel_columns(const Column& first, std::size_t reel_count, Style style);

/// These show weights as the file has them, with any decimals.
Style weight_style(const std::vector<Strip>& strips);
Cell weight_cell(const Strip& strip, std::int64_t weight);

/// The tables of the PAR sheet of one bet. Those with no figures are left out.
std::vector<Table> bet_tables(const SlotGame& game, const BetFigures& figures);

/// The return of each symbol, in the paid spin and in each feature.
Table symbol_return_table(const Machine& machine, const Bet& bet, const BetFigures& figures);

/// Adds the table of every win, and a note on what it leaves out.
void add_every_win(Findings& findings, const Machine& machine, const WinList& wins);

/// Adds the return, before any cap, with only the first lines played and the stake in proportion, or a note on why not.
/// Adds nothing for a bet with fewer than two lines.
void add_returns_by_lines(Findings& findings, const Machine& machine, std::size_t bet, const BetFigures& figures);

/// Adds what one more of each symbol on each reel does to the return before any cap, or a note on why not.
void add_symbol_effects(Findings& findings, const Machine& machine, std::size_t bet, SolveOptions options);

/// What it takes to work out a bet again: its rules in words, and the pays, lines, strips and weights of each spin.
std::vector<Table> rule_tables(const Machine& machine, const Bet& bet);

}  // namespace longrun::slot
