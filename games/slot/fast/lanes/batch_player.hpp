#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/count_sieve.hpp"
#include "games/slot/fast/lanes/lane_counts.hpp"
#include "games/slot/fast/lanes/lane_payer.hpp"
#include "games/slot/fast/lanes/lane_values.hpp"
#include "games/slot/fast/lanes/opening.hpp"

namespace longrun::slot::lanes {

/// Plays batches of one mode's spins. On each window cheap sieves find the spins in which something may happen. Those
/// are moved together, paid and tumbled, and the rest have ended.
class BatchPlayer {
 public:
  /// Whether it can play this mode.
  static bool covers(const Mode& mode);

  /// The mode and the batch must outlive it. Several players may take turns with one batch.
  BatchPlayer(const Mode& mode, Batch& batch, Isa isa);
  BatchPlayer(const BatchPlayer&) = delete;
  BatchPlayer& operator=(const BatchPlayer&) = delete;

  [[nodiscard]] const Faces& faces() const { return faces_; }
  [[nodiscard]] const LaneReels& reels() const { return reels_; }

  /// Plays the batch's spins, which must have their rounds and steps, and what else a feature's spins need.
  void play(const RoundDraws& draws, SpinLog& log);
  /// Plays spins that have their tops, in a mode that draws nothing else.
  void play_from_tops(SpinLog& log);

 private:
  void play_windows(LaneDraws& draws, SpinLog& log);
  void stick_wilds();
  void keep_lanes_that_may_pay();
  void start_records();
  void bank_first_wins();
  void bank_wins(SpinLog& log);
  void pay(SpinLog& log);
  void pay_expanding_symbols(SpinLog& log);

  const Mode& mode_;
  Batch& batch_;
  Isa isa_;
  Faces faces_;
  LaneReels reels_;
  Opening opening_;
  LaneValues values_;
  LaneCounts counts_;
  std::unique_ptr<LanePayer> payer_;
  std::optional<CountSieve> count_sieve_;
  FaceTable sticky_;
  /// By symbol and then by the number of reels that show it.
  std::vector<Combination> expanding_wins_;
  FaceTable symbols_;
  std::vector<Plane*> sieves_;
  /// The planes that move with their lanes. A first window that is quick to fill again has a list without its cells.
  std::vector<std::span<Plane>> moved_;
  std::vector<std::span<Plane>> moved_before_refill_;
};

}  // namespace longrun::slot::lanes
