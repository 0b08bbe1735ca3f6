#pragma once

#include <memory>
#include <stop_token>

#include "games/script/game/script_bet.hpp"
#include "games/script/game/script_game.hpp"
#include "games/script/recorder.hpp"
#include "longrun/analysis/model.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::script {

struct SolvedBet {
  /// Its game makes the best choices, or if those are not known, the choices of the script's rule.
  Experiment experiment;
  std::shared_ptr<const Plan> plan;
  /// In a solved game that carries a state, this has what each state is worth.
  std::optional<Table> carried_returns{};
  /// What each `result` of the plan's graph comes to.
  std::vector<RoundEnd> call_ends{};
};

/// Solves as much of the bet as the limits allow. Throws InputError for a fault on any path that it lists.
SolvedBet solve_script(const ScriptBet& bet, const RecordingLimits& limits);

/// The same for a bet that is to be played. If a choice has no rule, only the best play can make it, so the limit on
/// paths is then far higher. Of `limits` it takes the threads, the stop and the progress, which change no result.
SolvedBet solve_for_play(const ScriptBet& bet, RecordingLimits limits);

/// The best ways to play a solved bet within ever lower stakes. It leaves out any that cannot win.
std::vector<SolvedBet> solve_short_plays(const ScriptBet& bet, const SolvedBet& best);

/// Solves a bet that carries a state.
SolvedBet solve_carrying(const ScriptBet& bet, const RecordingLimits& limits);

/// The round of a bet without choices or cards, from the state that the player is set to start from. It adds the calls
/// that it makes to `calls`. Nothing if the round is too large, and then `obstacle` says why.
std::optional<RecordedGame> record_round(BetPlayer& player, const RecordingLimits& limits, std::uint64_t& calls,
                                         std::string& obstacle);

/// Adds the table `strategy`, if the plan has solved any choices: the best in each situation, and what the others cost.
void add_strategy(Report& report, const Plan& plan);

/// A deal's cards come sorted, and a script may give its word that no suit is special. This plays some rounds again
/// with their cards disguised, and throws InputError if that changes what they pay.
void test_symmetries(const ScriptBet& bet, const std::stop_token& stop);

/// Whether the bet is solved with its suits merged, although its script looks at a card's suit.
bool relies_on_suits_alike(const ScriptBet& bet);

/// Throws InputError unless merging the suits has left the figures as they are.
void check_merged_suits(const ScriptBet& bet, const Model& merged, const Model& unmerged);

}  // namespace longrun::script
