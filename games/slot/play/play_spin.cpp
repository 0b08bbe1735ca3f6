#include "games/slot/play/play_spin.hpp"

#include <type_traits>
#include <variant>

#include "games/slot/play/script/script_play.hpp"

namespace longrun::slot {
namespace {

void land_cells(const Mode& mode, Spin& spin) {
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.land(spin, mode); });
}

void fill_cells(const Mode& mode, Spin& spin) {
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.fill(spin, mode); });
  land_cells(mode, spin);
}

[[gnu::noinline]] void modify_window(const Mode& mode, Spin& spin, std::size_t place) {
  // An optional window would be cleared, which takes longer than most modifiers.
  ReelState before;
  if (spin.observer != nullptr) {
    before = static_cast<const ReelState&>(spin);
  }
  spin.landed = {};
  const Cells free = mode.modifiers.free_cells(spin);
  const Cells changed = std::visit(
      [&]<class Kind>(const Kind& kind) {
        if constexpr (std::is_same_v<Kind, ScriptModifier>) {
          return modify_by_script(kind.script, spin, free, mode);
        } else {
          return kind.act(spin, free, mode);
        }
      },
      mode.modifiers.list[place].kind);
  if (changed.any()) {
    land_cells(mode, spin);
    if (spin.observer != nullptr) {
      spin.observer->on_modifier(spin, place, before, changed);
    }
  }
}

}  // namespace

// Each step has its mechanics inlined, since most of them do less than a call would cost.
[[gnu::flatten]] void land_first_window(const Mode& mode, Spin& spin) {
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.open(spin, mode); });
  spin.landed = spin.window.cells();
  fill_cells(mode, spin);
  for (const std::size_t place : SetBits{spin.due_modifiers}) {
    modify_window(mode, spin, place);
  }
}

[[gnu::flatten]] void tumble_window(const Mode& mode, Spin& spin) {
  mode.tumble.drop(spin, mode);
  fill_cells(mode, spin);
}

[[gnu::flatten]] void judge_window(const Mode& mode, Spin& spin) {
  spin.covered.reset();
  spin.won = spin.paid = {};
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.cover(spin, mode); });
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.pay(spin, mode); });

  // Scatters that are judged on each window go like a win. Otherwise they wait for the last, and stay.
  spin.is_last_window = !mode.tumble.follows(spin);
  if (spin.is_last_window || mode.tumble.counts_each_window) {
    for_each_in_use(mode, [&](const auto& mechanic) { mechanic.count(spin, mode); });
  }
  if (mode.tumble.counts_each_window) {
    spin.is_last_window = !mode.tumble.follows(spin);
  }

  if (spin.is_last_window) {
    for_each_in_use(mode, [&](const auto& mechanic) { mechanic.close(spin, mode); });
  }
  if (spin.observer != nullptr) {
    spin.observer->on_window(spin);
  }
}

SpinResult play_to_end(const Mode& mode, Spin& spin) {
  const std::size_t earlier_awards = spin.awards.size();
  land_first_window(mode, spin);
  judge_window(mode, spin);
  while (!spin.is_last_window) {
    tumble_window(mode, spin);
    judge_window(mode, spin);
  }
  if (spin.kept != nullptr && spin.awards.size() > earlier_awards) {
    *spin.kept = spin.landed_window(mode);
  }
  return spin.result();
}

FeatureMemory start_spins(const Mode& mode, Draws& draws) {
  FeatureMemory memory;
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.start_feature(memory, draws); });
  return memory;
}

}  // namespace longrun::slot
