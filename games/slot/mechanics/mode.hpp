#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

#include "games/slot/mechanics/anywhere.hpp"
#include "games/slot/mechanics/carried_meter.hpp"
#include "games/slot/mechanics/cash.hpp"
#include "games/slot/mechanics/cell_multipliers.hpp"
#include "games/slot/mechanics/clusters.hpp"
#include "games/slot/mechanics/expanding_symbol.hpp"
#include "games/slot/mechanics/expanding_wilds.hpp"
#include "games/slot/mechanics/heights.hpp"
#include "games/slot/mechanics/independent_cells.hpp"
#include "games/slot/mechanics/lines.hpp"
#include "games/slot/mechanics/meter.hpp"
#include "games/slot/mechanics/modifiers.hpp"
#include "games/slot/mechanics/multiplier_symbol.hpp"
#include "games/slot/mechanics/mystery.hpp"
#include "games/slot/mechanics/patterns.hpp"
#include "games/slot/mechanics/paytable.hpp"
#include "games/slot/mechanics/reels.hpp"
#include "games/slot/mechanics/refill_strips.hpp"
#include "games/slot/mechanics/scatters.hpp"
#include "games/slot/mechanics/spin_multiplier.hpp"
#include "games/slot/mechanics/spin_script.hpp"
#include "games/slot/mechanics/split_symbols.hpp"
#include "games/slot/mechanics/sticky_wilds.hpp"
#include "games/slot/mechanics/top_row.hpp"
#include "games/slot/mechanics/triggers.hpp"
#include "games/slot/mechanics/tumble.hpp"
#include "games/slot/mechanics/ways.hpp"
#include "games/slot/mechanics/wilds.hpp"

namespace longrun::slot {

/// The rules of one kind of spin: the paid one, an ante bet's or a feature's. A mechanic is registered by making it a
/// member. Each step of reading and of play goes through the members in this order.
struct Mode {
  Reels reels;
  IndependentCells independent;
  RefillStrips refills;
  TopRow top_row;
  Heights heights;
  Paytable pays;
  Mystery mystery;
  Ways ways;
  PayAnywhere anywhere;
  Clusters clusters;
  Lines lines;
  Patterns patterns;
  Scatters scatters;
  ExpandingSymbol expanding_symbol;
  MultiplierSymbol multiplier_symbol;
  Wilds wilds;
  Cash cash;
  StickyWilds sticky_wilds;
  ExpandingWilds expanding_wilds;
  SpinMultiplier multiplier;
  Tumble tumble;
  CellMultipliers cell_multipliers;
  Triggers triggers;
  CarriedMeter carried_meter;
  Modifiers modifiers;
  SplitSymbols splits;
  Meter meter;
  SpinScript script;

  [[nodiscard]] std::size_t reel_count() const { return reels.count_of_reels(); }
  /// Whether a spin depends on those before it in its feature.
  [[nodiscard]] bool remembers() const {
    return sticky_wilds.in_use() || tumble.keeps || multiplier_symbol.keeps || cell_multipliers.keeps;
  }
  /// The symbols that each reel can show, however they get there.
  [[nodiscard]] ReelSymbols symbols_shown() const;
  /// The features that its triggers, its meter or its script may start.
  [[nodiscard]] std::vector<std::size_t> started_features() const;

  /// Whether no mechanic but these is in use. A solver asks this, so that it declines a mode with a mechanic that
  /// was added after it, and does not ignore that mechanic.
  template <class... Known>
  [[nodiscard]] bool uses_only() const;

  bool operator==(const Mode&) const = default;
};

/// Stands for one more member of a mode, whatever its type.
struct AnyMechanic {
  template <class Part>
  operator Part() const;  // NOLINT(google-explicit-constructor)
};

template <class... Parts>
concept LeavesOutAMechanic = requires { Mode{Parts()..., AnyMechanic()}; };

/// This does not compile unless both lists have a name for every member.
template <class AnyMode, class Visit>
void for_each_mechanic(AnyMode& mode, Visit visit) {
  const auto visit_all = [&]<class... Parts>(Parts&... parts) {
    static_assert((WholeMechanic<std::remove_const_t<Parts>> && ...));
    static_assert(!LeavesOutAMechanic<std::remove_const_t<Parts>...>);
    (visit(parts), ...);
  };
  auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab] = mode;
  visit_all(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab);
}

template <class Visit>
void for_each_in_use(const Mode& mode, Visit visit) {
  for_each_mechanic(mode, [&](const auto& mechanic) {
    if (mechanic.in_use()) {
      visit(mechanic);
    }
  });
}

template <class... Known>
bool Mode::uses_only() const {
  bool all_known = true;
  for_each_in_use(*this,
                  [&]<class Part>(const Part& /*mechanic*/) { all_known &= (std::is_same_v<Part, Known> || ...); });
  return all_known;
}

/// The keys that a spin's table may have.
[[gnu::cold]] std::vector<std::string> mode_key_names();
/// Reading has two passes, since a rule may name a symbol that only a later spin's reels bring in.
[[gnu::cold]] void declare_symbols(const ModeKeys& keys, Mode& mode);
[[gnu::cold]] void read_mode(const ModeKeys& keys, Mode& mode);

[[gnu::cold]] std::string mode_digest(const Mode& mode, const DigestText& text);
[[gnu::cold]] std::string mode_in_words(const Mode& mode, const MachineWords& wording);
/// No spin can win more than this.
[[gnu::cold]] Integer largest_spin_win(const Mode& mode);

/// Such as "4 of KING" or "Any bars, wild x2".
std::string name_of(const Combination& combination, const Mode& mode, const MachineWords& wording);

}  // namespace longrun::slot
