#include "games/session/transition_cache.hpp"

#include <algorithm>

namespace longrun {

const Transitions& TransitionCache::page(const Layout& layout) {
  const auto [place, is_new] = pages_.try_emplace(layout);
  Transitions& page = place->second;
  if (!is_new) {
    return page;
  }
  page.layout = layout;
  for (std::size_t result = 0; result < table_->results().size(); ++result) {
    Effect effect{.after = layout};
    effect.settled = table_->resolve(effect.after, result);
    auto same = std::ranges::find_if(page.effects, [&](const Effect& known) {
      return known.after == effect.after && known.settled == effect.settled;
    });
    if (same == page.effects.end()) {
      for (const Settlement& settlement : effect.settled) {
        effect.returned += settlement.returned;
        effect.wagered += settlement.wagered;
      }
      same = page.effects.insert(same, std::move(effect));
    }
    same->results.push_back(static_cast<std::uint8_t>(result));
    same->weight += table_->results()[result].weight;
    page.effect_of.push_back(static_cast<std::uint8_t>(same - page.effects.begin()));
  }
  bytes_ += (page.effects.size() + 1) * 2 * (sizeof(Effect) + (layout.stakes.size() * sizeof(Stake)));
  return page;
}

}  // namespace longrun
