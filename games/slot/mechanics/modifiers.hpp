#pragma once

#include <array>
#include <string>
#include <vector>

#include "games/slot/mechanics/modifier_kinds.hpp"

namespace longrun::slot {

struct Modifier {
  /// It acts when this is 1.
  Drawn chance{1};
  AnyModifierKind kind;

  bool operator==(const Modifier&) const = default;
};

/// Changes to a spin's first window, each of which has its own chance. `play_spin` makes them, in this order.
struct Modifiers : Mechanic {
  std::vector<Modifier> list;
  /// The symbols of the spin's scatters and triggers, which only a nudge may take out of a cell.
  SymbolSet spared;

  [[nodiscard]] std::vector<const SpinScript*> scripts() const;
  [[nodiscard]] bool has_script() const { return !scripts().empty(); }
  [[nodiscard]] Cells free_cells(const Spin& spin) const {
    return spin.window.cells() - spin.window.showing(spared) -
           (spin.memory != nullptr ? spin.memory->sticky_cells : Cells());
  }

  static constexpr std::array key_names{"modifiers"};
  void declare(const ModeKeys& keys);
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return !list.empty(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void show(ReelSymbols& shown, const Mode& mode) const;
  [[nodiscard]] std::vector<Cue> cues(const Mode& mode) const;
  void open(Spin& spin, const Mode& mode) const;

  bool operator==(const Modifiers&) const = default;
};

}  // namespace longrun::slot
