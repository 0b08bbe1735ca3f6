#pragma once

#include <stop_token>

#include "games/script/game/script_bet.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::script {

/// A deal's cards come sorted, and a script may give its word that no suit is special. This plays some rounds again
/// with their cards disguised, and throws InputError if that changes what they pay.
void test_symmetries(const ScriptBet& bet, const std::stop_token& stop);

/// Whether the bet is solved with its suits merged, although its script looks at a card's suit.
bool relies_on_suits_alike(const ScriptBet& bet);

/// Throws InputError unless merging the suits has left the figures as they are.
void check_merged_suits(const ScriptBet& bet, const Model& merged, const Model& unmerged);

}  // namespace longrun::script
