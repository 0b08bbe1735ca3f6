#pragma once

#include <cstdint>

#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// The observer that adds rounds to a tally. Every kernel of a machine that is not classic counts through it, so that
/// only it knows the tally's layout.
class RoundCounter : public RoundObserver {
 public:
  RoundCounter(const SlotGame& game, Tally& tally) : game_(game), tally_(tally) {}

  /// Counts the round that it has just observed, whose number in the run is `round`.
  void add(const RoundResult& result, std::uint64_t round) {
    add_rounds(tally_, game_.round_of(result));
    tally_.peak.offer({.win = result.credits, .round = round});
  }

  /// Counts rounds, unobserved, whose paid spin came to `spin` and won no award. Its win must be below the cap. The
  /// caller offers the largest win itself.
  void add_without_feature(const SpinResult& spin, std::uint64_t times) {
    add_rounds(tally_, game_.round_of({.credits = spin.credits, .paid_spin = spin}), times);
  }

 private:
  const SlotGame& game_;
  Tally& tally_;
};

}  // namespace longrun::slot
