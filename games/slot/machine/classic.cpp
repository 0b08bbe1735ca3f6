#include "games/slot/machine/classic.hpp"

#include <algorithm>

namespace longrun::slot {
namespace {

bool has_plain_wild(const Mode& mode) {
  const auto is_plain = [](const Wild& wild) {
    return wild.multipliers.front().is_fixed() &&
           std::ranges::count(wild.multipliers, wild.multipliers.front()) == std::ssize(wild.multipliers);
  };
  return mode.wilds.list.size() <= 1 && std::ranges::all_of(mode.wilds.list, is_plain) &&
         mode.wilds.combine != Wilds::Combine::sum;
}

bool has_plain_scatter(const Mode& mode) {
  const SymbolSet scatters = mode.scatters.symbols();
  const auto is_by_scatters = [&](const Trigger& trigger) {
    return trigger.symbols == scatters && trigger.count == Trigger::Count::cells &&
           trigger.reels.size() == mode.reel_count();
  };
  return scatters.count() <= 1 && (scatters & mode.wilds.symbols).none() && mode.triggers.list.size() <= 1 &&
         std::ranges::all_of(mode.triggers.list, is_by_scatters);
}

bool is_classic_spin(const Mode& mode) {
  return mode.uses_only<Reels, Heights, Paytable, Ways, Lines, Patterns, Scatters, Wilds, SpinMultiplier, Triggers>() &&
         mode.reels.sets.size() == 1 && mode.heights.are_uniform() && !mode.lines.both_directions &&
         mode.multiplier.value.is_fixed() && has_plain_wild(mode) && has_plain_scatter(mode);
}

bool are_classic_free_spins(const Feature& feature, const Mode& base) {
  const Spins* spins = std::get_if<Spins>(&feature.kind);
  return spins != nullptr && spins->max_spins == UINT64_MAX && base.triggers.in_use() && is_classic_spin(spins->mode) &&
         spins->mode.heights == base.heights && spins->mode.lines == base.lines &&
         std::ranges::equal(spins->mode.patterns.list, base.patterns.list, [](Pattern free, const Pattern& paid) {
           free.name = paid.name;
           return free == paid;
         });
}

}  // namespace

bool is_classic(const Machine& machine) {
  const Mode& base = machine.base();
  return machine.bets.size() == 1 && machine.jackpots.empty() && is_classic_spin(base) && !base.multiplier.in_use() &&
         (machine.features.empty() ||
          (machine.features.size() == 1 && are_classic_free_spins(machine.features.front(), base)));
}

}  // namespace longrun::slot
