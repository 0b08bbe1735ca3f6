#pragma once

#include <concepts>
#include <string>
#include <vector>

#include "games/slot/file/digest_text.hpp"
#include "games/slot/file/machine_words.hpp"
#include "games/slot/file/mode_keys.hpp"
#include "games/slot/model/cue.hpp"
#include "games/slot/model/spin.hpp"

namespace longrun::slot {

struct Mode;

/// A bound on what one spin can win, to which each mechanic adds its part.
struct WinBound {
  /// What one window can pay, with its wilds' multipliers.
  Integer symbol_wins;
  Integer scatter_wins;
  /// The factors on the first of those, and on both.
  Integer symbol_factor = 1;
  Integer factor = 1;

  [[nodiscard]] Integer total() const { return ((symbol_wins * symbol_factor) + scatter_wins) * factor; }
};

/// The base of every mechanic. It has the optional steps, which a mechanic hides where it has something to do. They are
/// listed in the order in which they happen, and only `declare` is called on a mechanic that is not in use.
struct Mechanic {
  /// Brings in symbols. This comes before any spin's keys are read.
  static void declare(const ModeKeys& /*keys*/) {}
  /// Refuses what does not go with the rest of the mode, once that has all been read.
  static void check(const ModeKeys& /*keys*/, const Mode& /*mode*/) {}
  /// Adds the symbols that it can bring into view to those of the mechanics before it.
  static void show(ReelSymbols& /*shown*/, const Mode& /*mode*/) {}
  /// Says when it can act: on a spin that meets none of these cues, its steps change nothing and draw nothing but the
  /// cues' chances. The kernel plays such spins without knowing the mechanic. By default it can act on every spin.
  static std::vector<Cue> cues(const Mode& /*mode*/) { return {Cue()}; }

  static void start_feature(FeatureMemory& /*memory*/, Draws& /*draws*/) {}
  /// Makes the draws that hold for a whole spin.
  static void open(Spin& /*spin*/, const Mode& /*mode*/) {}
  /// Puts symbols in the empty cells, `spin.landed`, of the first window and after each tumble.
  static void fill(Spin& /*spin*/, const Mode& /*mode*/) {}
  /// Works on the cells that have just landed, or that a modifier or a script has put a symbol in.
  static void land(Spin& /*spin*/, const Mode& /*mode*/) {}
  /// Changes the window as wins see it.
  static void cover(Spin& /*spin*/, const Mode& /*mode*/) {}
  static void pay(Spin& /*spin*/, const Mode& /*mode*/) {}
  /// Judges scatters and triggers, on the windows that the tumble's rule says.
  static void count(Spin& /*spin*/, const Mode& /*mode*/) {}
  /// Works on the last window.
  static void close(Spin& /*spin*/, const Mode& /*mode*/) {}

  bool operator==(const Mechanic&) const = default;
};

/// What no mechanic may leave out. `read` sees the mechanics that come before it in the mode, and `words` gives whole
/// lines for a player.
template <class Part>
concept WholeMechanic = std::derived_from<Part, Mechanic> && std::regular<Part> &&
                        requires(Part part, const ModeKeys& keys, const Mode& mode, const DigestText& text,
                                 const MachineWords& wording, WinBound& bound) {
                          Part::key_names.size();
                          part.read(keys, mode);
                          { part.in_use() } -> std::same_as<bool>;
                          { part.digest(text) } -> std::same_as<std::string>;
                          { part.words(wording, mode) } -> std::same_as<std::string>;
                          part.bound(bound, mode);
                        };

}  // namespace longrun::slot
