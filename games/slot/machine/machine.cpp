#include "games/slot/machine/machine.hpp"

#include <algorithm>
#include <iterator>

namespace longrun::slot {
namespace {

void add_triggered(const Mode& mode, std::vector<std::size_t>& features) {
  std::ranges::transform(mode.triggers.list, std::back_inserter(features), &Trigger::feature);
}

}  // namespace

std::vector<const Mode*> Machine::modes() const {
  std::vector<const Mode*> all{&base()};
  std::ranges::transform(features, std::back_inserter(all), &Feature::mode);
  for (const Bet& other : std::span(bets).subspan(1)) {
    all.push_back(other.bought ? nullptr : &other.paid_spin);
  }
  std::erase(all, nullptr);
  return all;
}

std::vector<bool> Machine::features_in_reach(const Bet& from) const {
  std::vector<std::size_t> waiting;
  if (from.bought) {
    waiting.push_back(from.bought->feature);
  } else {
    add_triggered(from.paid_spin, waiting);
  }
  std::vector<bool> reached(features.size());
  while (!waiting.empty()) {
    const std::size_t next = waiting.back();
    waiting.pop_back();
    if (reached[next]) {
      continue;
    }
    reached[next] = true;
    if (const Mode* mode = features[next].mode()) {
      add_triggered(*mode, waiting);
    }
    for (const Prize& prize : features[next].prizes()) {
      waiting.push_back(prize.award ? prize.award->feature : next);
    }
  }
  return reached;
}

MachineWords Machine::words() const {
  MachineWords wording{.symbols = symbols, .credit = credit, .bet = bet};
  for (const Feature& feature : features) {
    wording.features.push_back(feature.name);
    wording.award_nouns.emplace_back(
        std::visit([]<class Kind>(const Kind&) { return Kind::award_noun; }, feature.kind));
  }
  std::ranges::transform(jackpots, std::back_inserter(wording.jackpots), &Jackpot::name);
  return wording;
}

}  // namespace longrun::slot
