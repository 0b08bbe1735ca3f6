#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/exact/windows/landings.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// Follows, reel by reel, all that a window counts: its scatters, its triggers, its expanding symbol, its multiplier
/// symbols, its collectors and its meter. Counts that have the same future are made equal. The machine and the mode
/// must outlive it.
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
    /// Set if only this reel counts.
    std::optional<std::size_t> reel;
    std::size_t most_on_reel = max_rows;
    std::size_t most = max_cells;
    bool sees_covered = false;
  };

  /// A place in `counts_`, or nothing for a count that does not matter.
  using Place = std::optional<std::size_t>;

  struct AwardPlaces {
    std::size_t count = 0;
    Place cells;
    Place cash_cells;
    std::array<Place, max_reels> by_reel;
  };

  Place add_count(const Count& count);
  void add_trigger(const Trigger& trigger);

  const Machine& machine_;
  const Mode& mode_;
  std::size_t cash_table_;
  std::vector<Count> counts_;
  std::vector<AwardPlaces> awards_;
  Place collectors_;
  Place cash_cells_;
  Place metered_;
};

}  // namespace longrun::slot
