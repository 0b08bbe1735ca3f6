#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "games/slot/fast/lanes/faces.hpp"
#include "games/slot/fast/lanes/planes.hpp"
#include "games/slot/fast/lanes/spin_record.hpp"

namespace longrun::slot::lanes {

/// A batch follows a spin for this many tumbles.
inline constexpr std::uint32_t followed_tumbles = 64;
static_assert(followed_tumbles < max_tumbles);

/// The wild that has stuck in each cell, or `no_face`.
using StuckFaces = std::array<Face, max_cells>;

/// Is told of each win, with its credits before any multiplier but its wilds'.
class WinObserver {
 public:
  virtual ~WinObserver() = default;
  virtual void on_win(std::size_t spin, std::uint32_t tumbles, const Combination& combination, Credits credits) = 0;
};

/// The spins of a batch, by their numbers in it.
struct BatchSpins {
  std::size_t count = 0;
  /// Where each takes its draws, and how many it has taken.
  Words rounds;
  Words steps;
  Words drawn;

  /// A feature's spins may need these.
  Plane expanding_symbols;
  PerLane<const StuckFaces*> stuck_before;
  PerLane<StuckFaces*> stuck_after;

  /// For each reel, where its top row is in the mode's strips, and how many rows it shows.
  std::array<Words, max_reels> tops;
  std::array<Plane, max_reels> heights;
  /// It is not set if the mode's is fixed.
  Words multipliers;

  /// Only these spins have records. The others won nothing.
  LaneList recorded;
  std::size_t recorded_count = 0;
  PerLane<SpinRecord> records;
};

/// The present windows of the spins that are still in play, by lane. Those move down as others end.
struct Batch {
  using Planes = std::array<Plane, max_cells>;

  BatchSpins spins;
  WinObserver* observer = nullptr;

  std::size_t count = 0;
  std::uint32_t tumbles = 0;
  LaneList spin_of;
  Planes faces;
  /// The face that the mystery symbol turns into.
  Plane revealed;
  /// The window as wins see it, which is `faces` or `covered`.
  const Plane* paying = nullptr;
  Planes covered;

  /// What the sieves found. A lane that is 0 in all of them neither wins nor is awarded anything.
  std::array<Plane, max_groups> may_win;
  Plane may_count;

  /// What the window pays but for scatters, and the cells that go, which are not 0. Both are 0 between windows.
  PerLane<Credits> credits;
  Planes won;
  /// It is not 0 where the spin has a window yet to be judged.
  Plane goes_on;

  SpinRecord& record_of(std::size_t lane) { return spins.records[spin_of[lane]]; }

  void tell(std::size_t lane, const Combination& combination, Credits win) const {
    if (observer != nullptr && win > 0) [[unlikely]] {
      observer->on_win(spin_of[lane], tumbles, combination, win);
    }
  }

  /// Adds a win of a row of the paytable.
  void add_win(std::size_t lane, std::size_t rule, std::size_t symbols_counted, Credits win) {
    credits[lane] = saturated_sum(credits[lane], win);
    if (observer != nullptr) [[unlikely]] {
      tell(lane, {.kind = Combination::Kind::run, .rule = rule, .count = symbols_counted}, win);
    }
  }
};

}  // namespace longrun::slot::lanes
