#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/blackjack/blackjack_game.hpp"
#include "games/blackjack/blackjack_player.hpp"
#include "games/file/game_file.hpp"
#include "games/file/named_text.hpp"

namespace longrun::blackjack {

std::unique_ptr<Ruleset> read(const GameFile& file);

Rules read_rules(const GameFile& file);
std::string canonical_form(const Rules& rules);

std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const Blackjack> game);

/// Adds the chart, the hands that have a better play, the values of all first hands, and the effects of removal.
void add_strategy_tables(Report& report, const Rules& rules, const Solution& solution);
/// The value of each play of a hand such as "10 6 v 10". Throws InputError if it is no hand.
Table hand_table(const House& house, const Solution& solution, const std::string& typed);

/// The figures that a run with a cut card adds to its measures, with no values.
std::vector<Metric> shoe_figures(const Rules& rules);
/// Adds those to the report on a run, and for a player who counts, the tables of true counts and of best bets.
void add_shoe_findings(Report& report, const Blackjack& game, const Tally& tally, double confidence);

// Charts and index plays, from a CSV or a sheet. These throw InputError, naming the cell.

/// The house's rules settle entries such as "Ph", which splits only if a split hand may be doubled.
Chart read_chart(const NamedText& file, const House& house);

std::vector<IndexPlay> read_indices(const NamedText& file, const House& house);

/// It reads "2" to "10", "T", "J", "Q", "K" and "A", in either case, and gives 0 for anything else.
unsigned card_named(std::string_view name);

}  // namespace longrun::blackjack
