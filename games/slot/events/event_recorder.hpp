#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>

#include "games/slot/events/events.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// Is given a round so far and a choice in it. It gives the option to take, and any words to tell of that.
using AskUser = std::function<std::pair<std::size_t, std::string>(const RoundEvents&, const RoundTrace::Choice&)>;

/// Plays a round by the rules, with any stops that are given for its paid spin. The game must outlive the result.
/// Throws InputError for a round that is too long to show.
RoundEvents record_round(const SlotGame& game, Draws& draws, std::span<const std::uint32_t> stops = {},
                         const AskUser& ask = {});

}  // namespace longrun::slot
