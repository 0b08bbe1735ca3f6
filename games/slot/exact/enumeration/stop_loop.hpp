#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/machine/machine.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot {

/// Sums over windows, each of which counts with the product of its stops' weights.
struct StopSums {
  struct Wins {
    Uint128 count = 0;
    /// The sum of their `Win::credits`.
    Uint128 credits = 0;
  };

  /// Awards may be in any order, and need their cells only if the feature is a hold.
  std::map<SpinOutcome, std::uint64_t> outcomes;
  std::map<PayKey, Wins> wins;
};

/// The inner loop of an enumeration. Each thread has its own.
class StopLoop {
 public:
  virtual ~StopLoop() = default;

  /// Plays the windows numbered from `first` up to `end`. A window's number has the reels' stops as its digits, with
  /// the last reel's as the lowest. Throws RoundLimitError as `play_spin` does, with the stops.
  virtual void add(std::uint64_t first, std::uint64_t end) = 0;
  /// Called at the end. Only the loop of the rules can go on after it, from empty sums.
  virtual StopSums take_sums() = 0;
};

/// The stops must decide the whole spin: the mode has one set of reels, nothing that is drawn has a second value, and
/// nothing is kept between spins. The product of the reels' total weights fits 64 bits. Both must outlive the loop.
std::unique_ptr<StopLoop> make_stop_loop(const Machine& machine, const Mode& mode);

/// Whether its outcomes have more than batches count: what a mechanic that they do not know does, or which cells start
/// a hold.
bool needs_rules_loop(const Machine& machine, const Mode& mode);

/// A loop is one of these two. Given `draws`, the first allows draws beside the stops, and its `wins` leave
/// out those of each spin's first `skipped_windows`. The second one's mode must suit batches.
std::unique_ptr<StopLoop> make_rules_stop_loop(const Mode& mode, Draws* draws = nullptr,
                                               std::uint32_t skipped_windows = 0);
std::unique_ptr<StopLoop> make_lane_stop_loop(const Mode& mode, Isa isa);

}  // namespace longrun::slot
