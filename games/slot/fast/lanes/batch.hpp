#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "games/slot/fast/lanes/faces.hpp"
#include "games/slot/fast/lanes/planes.hpp"
#include "games/slot/fast/lanes/spin_record.hpp"
#include "games/slot/fast/lanes/win_sums.hpp"
#include "games/slot/play/round_draws.hpp"

namespace longrun::slot::lanes {

/// A batch follows a spin for this many tumbles.
inline constexpr std::uint32_t followed_tumbles = 64;
static_assert(followed_tumbles < max_tumbles);

/// The wild that has stuck in each cell, or `no_face`.
using StuckFaces = std::array<Face, max_cells>;

/// The spins of a batch, by their numbers in it.
struct BatchSpins {
  std::size_t count = 0;
  /// If this is set, they are the paid spins of the rounds from this one on, and `rounds` and `steps` are not read.
  std::optional<std::uint32_t> first_paid_round;
  /// Where each takes its draws, and how many it has taken if its symbols draw values.
  Words rounds;
  Words steps;
  Words drawn;

  /// A feature's spins may need these.
  Plane expanding_symbols;
  PerLane<const StuckFaces*> stuck_before;
  PerLane<StuckFaces*> stuck_after;

  /// For each reel, where its top row is in the mode's strips, and how many rows it shows. Tumbles overwrite the tops.
  std::array<Words, max_reels> tops;
  /// Short strips have these in place of the tops. They move with their lanes, and so do the heights.
  std::array<Plane, max_reels> stops;
  std::array<Plane, max_reels> heights;
  /// The mode's multiplier, or 0 if each spin has drawn its own.
  std::uint32_t fixed_multiplier = 1;
  Words multipliers;

  /// Only these spins have records, which are in the same order. The others won nothing.
  LaneList recorded;
  std::size_t recorded_count = 0;
  /// Most records are no more than these two, so the rest is set only where `has_details` is not 0.
  PerLane<Credits> symbol_credits;
  Plane tumbles;
  Plane has_details;
  PerLane<SpinRecord> details;

  void go_to_draw(std::size_t spin, std::uint32_t draw, RoundDraws& draws) const {
    if (first_paid_round) {
      draws.go_to(*first_paid_round + static_cast<std::uint32_t>(spin), 0, draw);
    } else {
      draws.go_to(rounds[spin], steps[spin], draw);
    }
  }

  [[nodiscard]] SpinRecord record(std::size_t place) const {
    static constexpr SpinRecord no_details;
    SpinRecord whole = *(has_details[place] != 0 ? &details[place] : &no_details);
    whole.symbol_credits = symbol_credits[place];
    whole.tumbles = tumbles[place];
    whole.multiplier = fixed_multiplier != 0 ? fixed_multiplier : multipliers[recorded[place]];
    return whole;
  }
};

/// The present windows of the spins that are still in play, by lane. Those move down as others end.
struct Batch {
  using Planes = std::array<Plane, max_cells>;

  BatchSpins spins;
  /// If this is set, it has the wilds that have stuck in each lane, in place of `stuck_before` and `stuck_after`.
  Planes* stuck = nullptr;
  /// If this is set, every win is added to it.
  WinSums* wins = nullptr;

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

  SpinRecord& details_of(std::size_t lane) {
    const std::size_t place = place_of[lane];
    if (std::exchange(spins.has_details[place], 1) == 0) {
      std::construct_at(&spins.details[place]);
    }
    return spins.details[place];
  }
  [[nodiscard]] std::uint16_t spin_of(std::size_t lane) const { return spins.recorded[place_of[lane]]; }

  void list_win(std::size_t lane, const Combination& combination, Credits win) const {
    if (wins != nullptr && win > 0) [[unlikely]] {
      wins->add(combination, win, tumbles, wins->weights == nullptr ? 1 : wins->weights[spin_of(lane)]);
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
