#pragma once

#include <memory>

#include "games/file/game_file.hpp"
#include "games/slot/play/slot_game.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::slot {

/// The machine must be one that `read_machine` would give, and its features must end on average.
std::unique_ptr<Ruleset> make_ruleset(Machine machine);

/// The game of a ruleset from `make_ruleset`, with nothing solved. Throws std::bad_cast for any other ruleset.
std::shared_ptr<const SlotGame> game_of(const Ruleset& rules, const std::string& bet = "");

/// Reads a slot's game file. Throws InputError, naming the file and the line.
std::unique_ptr<Ruleset> read(const GameFile& as_written);

}  // namespace longrun::slot
