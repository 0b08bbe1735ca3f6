#pragma once

#include "games/table/strategy.hpp"

namespace longrun {

/// A bet, among those that a strategy makes early in a session, whose pay the table rounds down to a chip.
std::optional<BetId> find_rounded_pay(const BettingTable& table, const Strategy& strategy, const SessionTerms& terms);

}  // namespace longrun
