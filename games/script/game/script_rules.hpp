#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/script/game/script_bet.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::script {

/// There must be at least one bet, and the default comes first.
std::unique_ptr<Ruleset> make_ruleset(std::vector<ScriptBet> bets, std::string description);

}  // namespace longrun::script
