#pragma once

#include <cstdint>
#include <span>

#include "games/slot/events/events.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// Plays a round by the rules, with any stops that are given for its paid spin. The game must outlive the result.
/// Throws InputError for a round that is too long to show.
RoundEvents record_round(const SlotGame& game, Draws& draws, std::span<const std::uint32_t> stops = {});

}  // namespace longrun::slot
