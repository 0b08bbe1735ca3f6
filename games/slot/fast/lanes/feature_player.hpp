#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "games/slot/fast/lanes/batch.hpp"
#include "games/slot/play/round_counter.hpp"
#include "games/slot/play/round_draws.hpp"

namespace longrun::slot::lanes {

/// A round whose paid spin has won one award, or that has bought one.
struct FeaturePlay {
  const Award* award = nullptr;
  SpinResult paid_spin;
  /// It counts from the block's first.
  std::uint32_t round = 0;
  /// This is for the caller's use.
  std::size_t place = 0;
  bool is_counted = false;
};

/// Plays one feature in many rounds side by side, with a lane for each, a step at a time. It leaves uncounted any round
/// that starts another feature, reaches the cap or goes on for very long, so it meets no limit and throws no error.
class FeaturePlayer {
 public:
  virtual ~FeaturePlayer() = default;

  /// Takes up to a batch of plays.
  virtual void play(std::span<FeaturePlay> plays, const RoundDraws& draws, std::uint64_t first_round,
                    RoundCounter& counter) = 0;
};

/// Null unless the feature is a hold, or is of spins that batches cover and that trigger no other feature. The game and
/// the batch must outlive it.
std::unique_ptr<FeaturePlayer> make_feature_player(const SlotGame& game, std::size_t feature, Batch& batch, Isa isa);

}  // namespace longrun::slot::lanes
