#pragma once

#include <cstdint>
#include <optional>

#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// A win in hundredths of the base bet, unless the format cannot hold it: it must be a whole number of tenths.
std::optional<std::uint64_t> payout_of(Credits credits, const Machine& machine);

/// Throws InputError, naming the pay or the key at fault, if the rules show that the format cannot take this bet.
void check_uploadable(const SlotGame& game);

/// The error for a round, from 0, whose win has no payout.
[[noreturn]] void refuse_payout(const SlotGame& game, std::uint64_t seed, std::uint64_t round, Credits credits);

}  // namespace longrun::slot
