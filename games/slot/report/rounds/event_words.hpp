#pragma once

// Events in words that a player understands.

#include <string>
#include <vector>

#include "games/slot/events/events.hpp"

namespace longrun::slot {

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
