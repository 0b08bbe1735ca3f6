#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/batch.hpp"
#include "games/slot/play/round_counter.hpp"
#include "games/slot/play/round_draws.hpp"

namespace longrun::slot {

/// One play of a feature, and then what it came to.
struct FeaturePlay {
  lanes::CountedAward award;
  /// The round counts from the block's first, and the step is the play's first.
  std::uint32_t round = 0;
  std::uint32_t step = 1;
  /// This is for the caller's use.
  std::uint32_t place = 0;

  /// It is finished unless it started another feature, passed a limit or went on for very long.
  bool is_finished = false;
  /// Its spins or respins, and its win, which may stop short once it reaches the cap.
  std::uint32_t steps = 0;
  Credits credits = 0;
};

/// A spin of a play that came to something.
struct PlayedSpin {
  /// A place among the plays, and the spin's step in its round.
  std::uint32_t play = 0;
  std::uint32_t step = 0;
  std::uint32_t tumbles = 0;
  std::uint32_t metered = 0;
  std::uint64_t spins_awarded = 0;
  Credits credits = 0;
};

/// Plays one feature in many rounds side by side, with a lane for each, a step at a time.
class FeaturePlayer {
 public:
  virtual ~FeaturePlayer() = default;

  /// Takes up to a batch of plays. A feature of spins adds its spins to `log`, unless that is null.
  virtual void play(std::span<FeaturePlay> plays, const RoundDraws& draws, std::vector<PlayedSpin>* log) = 0;
  /// Counts the spins and jackpots of those of the last plays that are still marked as finished.
  virtual void count_details(std::span<const FeaturePlay> plays, RoundCounter& counter) const = 0;
};

/// Whether each reel that can show a sticky wild at one level can still show it at the next. A batch looks for a wild
/// only on such reels.
bool shows_stuck_wilds(const Mode& before, const Mode& next);

/// A hold's awards must be bought, or be the only ones of their paid spins. The game must outlive the player.
std::unique_ptr<FeaturePlayer> make_hold_player(const SlotGame& game, const Hold& hold, Isa isa);
/// It is null unless the feature is a hold, or is of spins that suit batches.
std::unique_ptr<FeaturePlayer> make_feature_player(const SlotGame& game, std::size_t feature, Isa isa);

}  // namespace longrun::slot
