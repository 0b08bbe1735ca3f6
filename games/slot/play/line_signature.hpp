#pragma once

#include <span>
#include <string>

#include "games/slot/play/tile_automaton.hpp"

namespace longrun::slot {

/// Two beginnings of a line with the same signature win the same whatever follows, so one can stand for both.
std::u32string line_signature(const Mode& mode, std::span<const Tile> tiles, LineReading reading);

/// Whether the tiles are all wilds, or all one symbol that pays and its wilds.
bool is_one_run(const Mode& mode, std::span<const Tile> tiles);

}  // namespace longrun::slot
