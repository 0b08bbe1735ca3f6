#pragma once

#include <stop_token>

#include "games/script/game/script_bet.hpp"

namespace longrun::script {

/// A deal's cards come sorted, and a script may give its word that no suit is special. This plays some rounds again
/// with their cards disguised, and throws InputError if that changes what they pay.
void test_symmetries(const ScriptBet& bet, const std::stop_token& stop);

}  // namespace longrun::script
