#pragma once

#include <string>
#include <vector>

#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/exact/windows/landings.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// Follows, reel by reel, all that a window counts: its scatters, its triggers, its expanding symbol and its multiplier
/// symbols. Counts that have the same future are made equal. The mode must outlive it.
class WindowCounter {
 public:
  using Counts = std::u32string;

  /// The mode has at most one expanding symbol to draw.
  WindowCounter(const Machine& machine, const Mode& mode);

  [[nodiscard]] Counts start() const;
  /// What a reel that shows this adds.
  [[nodiscard]] Counts added_by(std::size_t reel, const ReelFace& face) const;
  [[nodiscard]] Counts after(Counts counts, std::size_t reel, const Counts& added) const;

  /// What a spin comes to, given its last counts and what its lines, ways or symbols anywhere pay.
  [[nodiscard]] SpinOutcome outcome(const Counts& counts, Credits credits) const;

 private:
  struct Count {
    SymbolSet symbols;
    /// Null if all reels count.
    const Trigger* trigger = nullptr;
    /// Set if it is a run on this line.
    const Line* line = nullptr;
    std::size_t most_on_reel = max_rows;
    std::size_t most = max_cells;
    bool sees_covered = false;
  };

  void add_trigger(const Trigger& trigger, bool needs_cells);

  const Mode& mode_;
  std::vector<Count> counts_;
  // The places in `counts_` of each award's count and, where they matter, of its cells.
  std::vector<std::pair<std::size_t, std::optional<std::size_t>>> awards_;
};

}  // namespace longrun::slot
