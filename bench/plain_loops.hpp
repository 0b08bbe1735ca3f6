#pragma once

// The baselines: pcg32, one std::uniform_int_distribution call for each reel, die, spin or card, and the rules as
// branches. Each plays some rounds and returns how many.

#include <cstdint>

namespace longrun::bench {

std::uint64_t plain_slot();
std::uint64_t plain_craps();
std::uint64_t plain_roulette();
std::uint64_t plain_baccarat();
std::uint64_t plain_keno();
std::uint64_t plain_blackjack();

}  // namespace longrun::bench
