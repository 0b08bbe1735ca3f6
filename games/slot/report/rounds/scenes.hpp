#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "games/play/narration.hpp"
#include "games/slot/events/events.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// A round's events as scenes for people, each with its window, its words and its totals.
RoundTrace scenes_of(const RoundEvents& round, const SlotGame& game, const MachineWords& wording);

// The cells and prizes of a scene are its faces.

using Faces = std::vector<std::vector<Face>>;

/// A top row has the first row of faces to itself, so the reels that it does not reach start in the second.
std::size_t face_row(std::size_t cell, Cells top_row);

Faces faces_of(const Board& board, const MachineWords& wording);
Faces faces_of(const HoldEvent& hold, const MachineWords& wording);
/// A prize in few enough letters for a cell or a sector.
Face face_of(const Prize& prize, const MachineWords& wording);

// These put events into words that a player understands.

/// What a window shows that its symbols do not say.
std::vector<std::string> window_in_words(const Board& board, bool is_first, const MachineWords& wording);
/// The board is the one that the modifier has made.
std::string modifier_in_words(const ModifierEvent& event, const Board& board, const MachineWords& wording);
std::string win_in_words(const Win& win, const Board& board, const MachineWords& wording);
std::string effect_in_words(const EffectEvent& event, const MachineWords& wording);
/// `level` is the one that is in force.
std::string meter_in_words(const MeterEvent& event, const Spins& feature, std::size_t level);
std::string award_in_words(const AwardEvent& event, const Board* board, const MachineWords& wording);

}  // namespace longrun::slot
