#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/slot/fast/lanes/faces.hpp"
#include "games/slot/fast/lanes/planes.hpp"
#include "games/slot/fast/lanes/spin_record.hpp"

namespace longrun::slot::lanes {

/// A batch follows a spin for this many tumbles.
inline constexpr std::uint32_t followed_tumbles = 64;
static_assert(followed_tumbles < max_tumbles);

/// The wild that has stuck in each cell, or `no_face`.
using StuckFaces = std::array<Face, max_cells>;

/// One win of a spin, with no multiplier but its wilds'.
struct ListedWin {
  Credits credits;
  std::uint16_t spin;
  std::uint8_t tumbles;
  Combination::Kind kind;
  std::uint16_t rule;
  std::uint16_t count;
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

  /// For each reel, where its top row is in the mode's strips, and how many rows it shows. Tumbles overwrite the tops.
  std::array<Words, max_reels> tops;
  std::array<Plane, max_reels> heights;
  /// It is not set if the mode's is fixed.
  Words multipliers;

  /// Only these spins have records, which are in the same order. The others won nothing.
  LaneList recorded;
  std::size_t recorded_count = 0;
  PerLane<SpinRecord> records;
};

/// The present windows of the spins that are still in play, by lane. Those move down as others end.
struct Batch {
  using Planes = std::array<Plane, max_cells>;

  BatchSpins spins;
  /// If this is set, every win is added to it.
  std::vector<ListedWin>* wins = nullptr;

  std::size_t count = 0;
  std::uint32_t tumbles = 0;
  /// Each lane's place among the recorded spins, and its lane before the last move.
  LaneList place_of;
  LaneList moved_from;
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

  SpinRecord& record_of(std::size_t lane) { return spins.records[place_of[lane]]; }
  [[nodiscard]] std::uint16_t spin_of(std::size_t lane) const { return spins.recorded[place_of[lane]]; }

  void list_win(std::size_t lane, const Combination& combination, Credits win) const {
    if (wins != nullptr && win > 0) [[unlikely]] {
      ListedWin& listed = wins->emplace_back();
      listed.credits = win;
      listed.spin = spin_of(lane);
      listed.tumbles = static_cast<std::uint8_t>(tumbles);
      listed.kind = combination.kind;
      listed.rule = static_cast<std::uint16_t>(combination.rule);
      listed.count = static_cast<std::uint16_t>(combination.count);
    }
  }

  /// Adds a win of a row of the paytable.
  void add_win(std::size_t lane, std::size_t rule, std::size_t symbols_counted, Credits win) {
    credits[lane] = saturated_sum(credits[lane], win);
    if (wins != nullptr) [[unlikely]] {
      list_win(lane, {.kind = Combination::Kind::run, .rule = rule, .count = symbols_counted}, win);
    }
  }
};

}  // namespace longrun::slot::lanes
