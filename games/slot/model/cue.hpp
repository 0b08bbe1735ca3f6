#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "games/slot/model/drawn.hpp"
#include "games/slot/model/symbol.hpp"

namespace longrun::slot {

/// A window shows at least so many of these symbols, once its mystery symbols are revealed.
struct Sighting {
  static constexpr unsigned all_reels = (1U << max_reels) - 1;

  SymbolSet symbols;
  std::size_t least = 1;
  /// A bit for each reel that is looked at.
  unsigned reels = all_reels;
  /// If this is set, a reel counts once however many it shows.
  bool counts_reels = false;
};

/// An occasion on which a mechanic can act: some window of the spin meets all of these conditions. A kernel that does
/// not know the mechanic hands just those spins over to the rules. An empty cue is met by every spin.
struct Cue {
  std::vector<Sighting> sightings;
  /// The sightings are all on one payline, and the mechanic changes only what `line_wins` gives for it. The kernel then
  /// hands over just that line, and remembers the answer for all lines that have its `line_signature`.
  bool is_on_one_line = false;
  /// The window pays something, or wins an award.
  bool needs_win = false;
  /// This draw is not 0. It stands for one that the mechanic makes in `open` on every spin, after the spin's
  /// multiplier.
  std::optional<Drawn> chance;
};

}  // namespace longrun::slot
