// Reading a game of craps, and the parts of its `Ruleset`.

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "analysis/audit/logs/log_reading.hpp"
#include "games/audit/auditor.hpp"
#include "games/craps/craps_game.hpp"
#include "games/craps/house_rules.hpp"
#include "games/craps/round_rules.hpp"
#include "games/file/game_file.hpp"
#include "games/play/narration.hpp"
#include "games/rows/round_lister.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::craps {

std::unique_ptr<Ruleset> read(const GameFile& file);

HouseRules read_house_rules(const GameFile& file);

/// A line for each rule that is not at its default.
std::string canonical_form(const HouseRules& rules);

/// What a player needs to know beside the pays: the pass line, what wins each kind of bet, and the house's rules.
std::string rules_in_words(const HouseRules& house);

std::unique_ptr<Narrator> make_narrator(const RoundRules& rules);

std::shared_ptr<const RoundLister> make_lister(const RoundRules& rules);

/// A come or don't come bet keeps its name when it travels, and its point becomes the stake's `progress`.
std::shared_ptr<const BettingTable> make_table(const HouseRules& rules);

std::shared_ptr<const Auditor> make_auditor(const HouseRules& house);

/// The outcomes lack their probabilities. Pays are not rounded to chips, and are shares of all the money first put up.
std::vector<Outcome> outcomes_of(const CrapsGame& game);

/// What the bet pays: "7 to 6".
std::string pay_in_words(const CrapsGame& game);

/// The variance and the distribution of a round's length are costly, and only a simulation needs them.
Model solve_bet(const CrapsGame& game, bool with_length_distribution);

/// The length of a shooter's hand, from the first come-out roll to the seven-out.
struct Hand {
  Metric mean_rolls;
  /// The chance of lasting some number of rolls or more.
  Table lengths;
};

Hand solve_hand(const HouseRules& rules);

inline constexpr std::uint8_t logged_total_base = 40;

/// An outcome is (first - 1) * 6 + (second - 1) for a pair, or `logged_total_base` plus a total. A log is all pairs or
/// all totals. Throws InputError.
LogSummary read_throw_log(const LogRequest& request, const SinkFor<OutcomeSink>& sink_for);

}  // namespace longrun::craps
