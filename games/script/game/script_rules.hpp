#pragma once

// Reading a game that is a script, and the parts of its `Ruleset`.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "games/audit/auditor.hpp"
#include "games/file/game_file.hpp"
#include "games/script/game/script_solver.hpp"
#include "longrun/analysis/simulation.hpp"
#include "longrun/games/narrator.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::script {

/// There must be at least one bet, and the default comes first. The description is in whole lines.
std::unique_ptr<Ruleset> make_ruleset(std::vector<ScriptBet> bets, std::string description);

/// Reads a game file whose `script` names a game in Lua, and whose `params` may overrule those of the script.
std::unique_ptr<Ruleset> read(const GameFile& file);

/// It tells a step for each call of `play`: its draws and cards, and what it prints. The solved bet needs no game
/// unless it has cards or choices.
std::unique_ptr<Narrator> make_narrator(ScriptBet bet, SolvedBet solved, std::function<std::string()> rules);

/// It reads a log of stakes and wins, or of outcomes. The rules must outlive it.
std::shared_ptr<const Auditor> make_auditor(const Ruleset& rules);

}  // namespace longrun::script
