#pragma once

// What a slot carries from round to round: the paid spin's meter, and the jackpots that must be won by a given size.

#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/machine/machine.hpp"
#include "longrun/engine/cycles.hpp"

namespace longrun::slot {

/// A jackpot with `must_hit_by`, as one bet plays it. The reels have no bearing on it.
struct GrowingJackpot {
  /// A place in `Machine::jackpots`.
  std::size_t place = 0;
  Credits seed = 0;
  /// How far above the seed its threshold may be, and what each round adds.
  Credits room = 0;
  Credits step = 1;

  [[nodiscard]] std::uint64_t most_rounds() const { return (room + step - 1) / step; }
  [[nodiscard]] Credits size_after(std::uint64_t rounds) const { return seed + (rounds * step); }
};

std::vector<GrowingJackpot> growing_jackpots(const Machine& machine, const Bet& bet);

struct CarriedState {
  struct Pot {
    /// The rounds that it has grown for, and how many it takes in all. That is 0 until its threshold is drawn.
    std::uint64_t age = 0;
    std::uint64_t length = 0;
    /// What it paid in the last round.
    Credits paid = 0;
  };

  std::uint32_t meter = 0;
  /// One for each growing jackpot, once a round has been played.
  std::vector<Pot> pots;
  /// The thresholds have a stream of their own, so that a kernel can draw them without playing the rounds.
  StreamDraws thresholds{Stream(Block())};
  /// The next round's number, from 0.
  std::uint64_t round = 0;
  /// Several jackpots may never be at their seeds together, so batches of rounds stand in for cycles. These are the
  /// wins of the latest batch, with the last rounds and without.
  Cycle batch;
  Cycle batch_before;

  /// The reset state, for the rounds from this block's first on.
  static CarriedState at_reset(Block block, std::uint64_t block_rounds);
  /// A state that is drawn with the chances of the long run.
  static CarriedState in_long_run(const Machine& machine, const Bet& bet, Block block, std::uint64_t block_rounds,
                                  BlockWatch& watch);

  /// Takes in the wins of the next rounds, but stops after one that pays a jackpot or ends a batch. Returns how many it
  /// took. The meter is not its concern.
  std::size_t advance(std::span<const GrowingJackpot> jackpots, std::span<const Credits> wins);
  /// What the jackpots paid in the last round.
  [[nodiscard]] Credits paid() const;
};

/// Plays a paid spin that has a meter, and gives what it adds to that.
class MeterCounter {
 public:
  explicit MeterCounter(const Mode& mode) : mode_(only_counting(mode)) {}

  std::uint32_t count(Draws& draws);

 private:
  Mode mode_;
  Awards awards_;
};

}  // namespace longrun::slot
