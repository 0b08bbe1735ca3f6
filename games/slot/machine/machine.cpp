#include "games/slot/machine/machine.hpp"

#include <algorithm>
#include <iterator>

#include "games/slot/mechanics/script_cache.hpp"

namespace longrun::slot {

bool Machine::carries(const Bet& played) const {
  return played.has_meter() ||
         std::ranges::any_of(jackpots, [](const Jackpot& one) { return one.must_hit_by.has_value(); });
}

std::vector<const Mode*> Machine::modes() const {
  std::vector<const Mode*> all{&base()};
  for (const Feature& feature : features) {
    std::ranges::copy(feature.modes(), std::back_inserter(all));
  }
  for (const Bet& other : std::span(bets).subspan(1)) {
    all.push_back(other.bought ? nullptr : &other.paid_spin);
  }
  std::erase(all, nullptr);
  return all;
}

std::vector<Mode*> Machine::modes_to_change() {
  std::vector<Mode*> all;
  std::ranges::transform(bets, std::back_inserter(all), [](Bet& one) { return &one.paid_spin; });
  for (Feature& feature : features) {
    all.push_back(feature.mode_to_change());
    std::ranges::for_each(feature.levels_to_change(), [&](Spins::Level& level) { all.push_back(&level.mode); });
  }
  std::erase(all, nullptr);
  for (Mode* mode : all) {
    mode->script.cache = mode->script.in_use() ? std::make_shared<ScriptCache>() : nullptr;
  }
  return all;
}

std::vector<bool> Machine::features_in_reach(const Bet& from) const {
  std::vector<std::size_t> waiting =
      from.bought ? std::vector{from.bought->feature} : from.paid_spin.started_features();
  std::vector<bool> reached(features.size());
  while (!waiting.empty()) {
    const std::size_t next = waiting.back();
    waiting.pop_back();
    if (reached[next]) {
      continue;
    }
    reached[next] = true;
    std::ranges::copy(features[next].started_features(), std::back_inserter(waiting));
  }
  return reached;
}

MachineWords Machine::words() const {
  MachineWords wording{.symbols = symbols, .credit = credit, .bet = bet};
  for (const Feature& feature : features) {
    wording.features.push_back(feature.name);
    wording.is_scripted.push_back(feature.script_mode() != nullptr);
    wording.award_nouns.emplace_back(
        std::visit([]<class Kind>(const Kind&) { return Kind::award_noun; }, feature.kind));
  }
  std::ranges::transform(jackpots, std::back_inserter(wording.jackpots), &Jackpot::name);
  return wording;
}

}  // namespace longrun::slot
