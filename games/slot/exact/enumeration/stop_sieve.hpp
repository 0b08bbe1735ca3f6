#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/slot/fast/lanes/layout.hpp"

namespace longrun::slot {

/// Tells from the stops of the first few reels that a spin wins nothing and is awarded nothing, whatever the others
/// show. The mode must be one that a `StopLoop` takes.
class StopSieve {
 public:
  explicit StopSieve(const lanes::Layout& layout);

  /// Sets a reel's stop, once those of the earlier reels are set. Returns whether the spin is then sure to lose.
  bool loses_with(std::size_t reel, std::size_t stop);

 private:
  /// Something that pays or triggers only if the window has `least` of some symbols.
  struct Count {
    std::size_t least = 0;
    /// By reel and then by stop.
    std::vector<std::vector<std::uint8_t>> shown;
    /// For each number of reels: what those show, and the most that the others can.
    std::array<std::size_t, max_reels + 1> so_far{};
    std::array<std::size_t, max_reels + 1> most_left{};
  };

  /// What the reel shows at this stop, with the mystery symbol revealed.
  [[nodiscard]] std::vector<Symbol> column(std::size_t reel, std::size_t stop) const;
  void add_count(const SymbolSet& symbols, const ByCount& values);
  void add_runs(const lanes::Layout& layout);

  const Mode& mode_;
  /// It is false if the mode has a win that the sieve cannot see.
  bool can_tell_;
  std::vector<Count> counts_;
  /// By reel and then by stop, the rows of the paytable whose runs it does not rule out.
  std::vector<std::vector<SymbolSet>> runs_;
  std::array<SymbolSet, max_reels + 1> runs_left_{};
};

}  // namespace longrun::slot
