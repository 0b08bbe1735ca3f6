#include "games/slot/machine/machine.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "games/script/script_file.hpp"
#include "games/slot/mechanics/script_cache.hpp"

namespace longrun::slot {

bool Machine::carries(const Bet& played) const { return played.has_meter() || has_growing_jackpot(); }

bool Machine::has_growing_jackpot() const {
  return std::ranges::any_of(jackpots, [](const Jackpot& one) { return one.must_hit_by.has_value(); });
}

bool Machine::has_choices() const {
  return std::ranges::any_of(features, &Feature::is_choice) || std::ranges::any_of(modes(), has_choosing_script);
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
    std::ranges::copy(feature.modes_to_change(), std::back_inserter(all));
  }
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

std::vector<std::size_t> Machine::reachable_features(const Bet& from) const {
  std::vector<std::size_t> places(features.size());
  std::iota(places.begin(), places.end(), 0);
  std::erase_if(places, [in_reach = features_in_reach(from)](std::size_t place) { return !in_reach[place]; });
  return places;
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

SymbolSet symbols_shown(const Machine& machine) {
  SymbolSet shown;
  for (const Mode* mode : machine.modes()) {
    for (const SymbolSet& on_reel : mode->symbols_shown()) {
      shown |= on_reel;
    }
    shown |= mode->mystery.in_use() ? drawn_symbols(mode->mystery.reveals) : SymbolSet();
  }
  return shown;
}

bool has_script(const Machine& machine) {
  return std::ranges::any_of(machine.modes(), [](const Mode* mode) { return mode->script.in_use(); });
}

bool has_choosing_script(const Mode* mode) { return mode->script.in_use() && mode->script.file->chooses; }

bool is_started_by_script(const Machine& machine, std::size_t feature) {
  return std::ranges::any_of(machine.modes(),
                             [&](const Mode* mode) { return std::ranges::count(mode->script.starts, feature) > 0; });
}

bool is_named_by_script(const Machine& machine, const std::string& symbol) {
  const auto mentions_it = [&](const SpinScript* script) { return script->mentions(symbol); };
  return std::ranges::any_of(machine.modes(), [&](const Mode* mode) {
    return mentions_it(&mode->script) || std::ranges::any_of(mode->modifiers.scripts(), mentions_it);
  });
}

}  // namespace longrun::slot
