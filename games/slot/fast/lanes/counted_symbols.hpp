#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/batch_draws.hpp"

namespace longrun::slot::lanes {

/// What a spin's last window wins by counts: scatters, triggers, collectors and the expanding symbol. It also
/// counts a meter's symbols.
class CountedSymbols {
 public:
  CountedSymbols(const Layout& layout, const Passes& passes);

  /// A lane that is 0 in all of these wins no such thing. They must move with their lanes.
  std::span<Plane> counts() { return counts_; }
  void count(const Batch& batch);

  /// Adds to `cued` the lanes that may win several awards.
  void cue_several_awards(Batch& batch) const;
  /// Sets `wanted` where a spin goes on or shows a collector, and so needs its cash.
  void find_need_of_cash(const Batch& batch, Plane& wanted) const;
  /// Adds the wins and awards of the spins that do not go on to their records.
  void pay(Batch& batch) const;

 private:
  /// A scatter or a trigger, by its place in the mode's list.
  struct Rule {
    std::size_t place = 0;
    /// Its plane in `counts_`, and the least that pays or awards there.
    std::size_t plane = 0;
    std::size_t least = 0;
  };

  Rule add_sighting(std::size_t place, const Sighting& sighting);
  void collect(std::uint64_t collectors, Batch& batch, std::size_t lane) const;
  void add_as_scatter(Batch& batch, std::size_t lane, Credits pay) const;
  void award(const Rule& rule, std::size_t count, Batch& batch, std::size_t lane) const;
  void pay_expanding_symbol(std::size_t reels, Batch& batch, std::size_t lane) const;

  const Layout& layout_;
  const Passes& passes_;
  std::vector<Rule> scatters_;
  std::vector<Rule> triggers_;
  std::optional<Rule> collectors_;
  std::optional<Rule> meter_;
  /// By what a cell carries.
  std::array<Credits, max_carried + 1> cash_{};
  /// Rules that count the same thing share one.
  std::vector<SightingTable> sightings_;
  /// By symbol: the fewest reels on which it pays as the expanding symbol, and then what it pays on each number.
  ByteTable least_reels_;
  std::vector<std::array<Combination, max_reels + 1>> expanding_wins_;
  /// One more than each count, or 0. The expanding symbol's is last.
  std::vector<Plane> counts_;
};

/// The multiplier symbols. They all draw from one list, so if none leaves the window and nothing else draws, the sum on
/// a spin's last window is that of as many draws. Otherwise the cells carry their values.
class MultiplierSymbols {
 public:
  MultiplierSymbols(const Layout& layout, const Passes& passes);

  void count(const Batch& batch);
  /// Multiplies the wins of the spins that were counted and that do not go on.
  void multiply(Batch& batch, BatchDraws& draws);

 private:
  const Mode& mode_;
  bool are_carried_;
  const Passes& passes_;
  SightingTable sighting_;
  Choice values_;
  std::size_t counted_lanes_ = 0;
  Plane counts_{};
  /// What the cells of each counted lane carry in all.
  Words sums_{};
};

/// What a window's wins are multiplied by, but for its scatters'.
std::uint64_t window_multiplier(const Layout& layout, const Batch& batch, std::size_t lane);

}  // namespace longrun::slot::lanes
