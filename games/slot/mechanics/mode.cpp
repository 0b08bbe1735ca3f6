#include "games/slot/mechanics/mode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace longrun::slot {

ReelSymbols Mode::symbols_shown() const {
  ReelSymbols shown;
  for_each_in_use(*this, [&](const auto& mechanic) { mechanic.show(shown, *this); });
  return shown;
}

std::vector<std::size_t> Mode::started_features() const {
  std::vector<std::size_t> features = script.starts;
  std::ranges::transform(triggers.list, std::back_inserter(features), &Trigger::feature);
  if (carried_meter.in_use()) {
    features.push_back(carried_meter.feature);
  }
  return features;
}

std::vector<std::string> mode_key_names() {
  std::vector<std::string> names;
  const Mode mode;
  for_each_mechanic(mode, [&]<class Part>(const Part& /*mechanic*/) {
    names.insert(names.end(), Part::key_names.begin(), Part::key_names.end());
  });
  return names;
}

void declare_symbols(const ModeKeys& keys, Mode& mode) {
  for_each_mechanic(mode, [&](auto& mechanic) { mechanic.declare(keys); });
}

void read_mode(const ModeKeys& keys, Mode& mode) {
  keys.allow_one_of(pay_method_keys);
  for_each_mechanic(mode, [&](auto& mechanic) { mechanic.read(keys, mode); });
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.check(keys, mode); });
}

std::string mode_digest(const Mode& mode, const DigestText& text) {
  std::string digest;
  for_each_in_use(mode, [&](const auto& mechanic) { digest += mechanic.digest(text); });
  return digest;
}

std::string mode_in_words(const Mode& mode, const MachineWords& wording) {
  std::string words;
  for_each_in_use(mode, [&](const auto& mechanic) { words += mechanic.words(wording, mode); });
  return words;
}

Integer largest_spin_win(const Mode& mode) {
  WinBound bound;
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.bound(bound, mode); });
  return bound.total();
}

std::string name_of(const Combination& combination, const Mode& mode, const MachineWords& wording) {
  const std::string multiplied = combination.multiplier > 1 ? fmt::format(", wild x{}", combination.multiplier) : "";
  switch (combination.kind) {
    case Combination::Kind::run:
      return fmt::format("{} of {}{}", combination.count, wording.symbols[mode.pays.rows[combination.rule].symbol],
                         multiplied);
    case Combination::Kind::pattern:
      return mode.patterns.list[combination.rule].name + multiplied;
    case Combination::Kind::scatter:
      return fmt::format("{} of {} anywhere", combination.count,
                         wording.any_of(mode.scatters.list[combination.rule].symbols));
    case Combination::Kind::expanding_symbol:
      return fmt::format("{} expanded on {} reels", wording.symbols[mode.pays.rows[combination.rule].symbol],
                         combination.count);
    case Combination::Kind::cash:
      return fmt::format("{} collecting {}", wording.any_of(mode.cash.collectors), wording.any_of(mode.cash.symbols));
    case Combination::Kind::nothing:
      break;
  }
  return "No win";
}

}  // namespace longrun::slot
