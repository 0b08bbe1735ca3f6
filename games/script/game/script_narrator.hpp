#pragma once

#include <memory>
#include <string>

#include "games/script/game/script_bet.hpp"
#include "longrun/games/narrator.hpp"

namespace longrun::script {

/// It tells a step for each call of `play`: its draws, what it prints, and the state that it leaves.
std::unique_ptr<Narrator> make_narrator(ScriptBet bet, std::string description);

}  // namespace longrun::script
