#pragma once

// A slot's cells and prizes as the faces of a scene.

#include <cstddef>
#include <vector>

#include "games/play/narration.hpp"
#include "games/slot/events/events.hpp"

namespace longrun::slot {

using Faces = std::vector<std::vector<Face>>;

/// A top row has the first row of faces to itself, so the reels that it does not reach start in the second.
std::size_t face_row(std::size_t cell, Cells top_row);

/// A classic machine's wilds all have one multiplier, which is left to its rules.
Faces faces_of(const Board& board, const MachineWords& wording, bool shows_multipliers);
Faces faces_of(const HoldEvent& hold, const MachineWords& wording);
/// A prize in few enough letters for a cell or a sector.
Face face_of(const Prize& prize, const MachineWords& wording);

}  // namespace longrun::slot
