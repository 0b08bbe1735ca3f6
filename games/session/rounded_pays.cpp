#include <algorithm>

#include "games/session/player.hpp"
#include "games/session/session_findings.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

// Larger stakes lose a smaller share to rounding, so they then get back more than in proportion.
std::optional<BetId> rounded_on(const BettingTable& table, const Layout& layout, std::size_t result) {
  constexpr Money scale = 27'720;
  if (layout.money() > max_money / scale) {
    return std::nullopt;
  }
  Layout own = layout;
  Layout scaled = layout;
  for (Stake& stake : scaled.stakes) {
    stake.amount *= scale;
    stake.commission *= scale;
  }
  const std::vector<Settlement> paid = table.resolve(own, result);
  const std::vector<Settlement> paid_in_full = table.resolve(scaled, result);
  for (std::size_t i = 0; i < std::min(paid.size(), paid_in_full.size()); ++i) {
    if (paid_in_full[i].returned / scale > paid[i].returned ||
        (paid_in_full[i].returned / scale == paid[i].returned && paid_in_full[i].returned % scale > 0)) {
      return paid[i].bet;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<BetId> find_rounded_pay(const BettingTable& table, const Strategy& strategy, const SessionTerms& terms) {
  constexpr std::size_t max_positions = 100;
  Player player(table, strategy, terms);
  std::vector<PlayerState> reached{player.start()};
  try {
    for (std::size_t i = 0; i < std::min(reached.size(), max_positions) && reached[i].ending == Ending::none; ++i) {
      for (std::size_t result = 0; result < table.results().size(); ++result) {
        if (table.results()[result].weight == 0) {
          continue;
        }
        if (const std::optional<BetId> bet = rounded_on(table, player.layout(reached[i].position), result)) {
          return bet;
        }
        const PlayerState next = player.step(reached[i], {.result = result}, false);
        if (next.ending == Ending::none &&
            std::ranges::find(reached, next.position, &PlayerState::position) == reached.end()) {
          reached.push_back(next);
        }
      }
    }
  } catch (const InputError&) {
    // The strategy fails in a situation that no session came to.
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace longrun
