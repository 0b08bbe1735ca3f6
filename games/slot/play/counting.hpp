#pragma once

// Tallies rounds that the readable rules play. A counter is an observer with `add(result, round)`, and with
// `add_losses(times)` for the rounds in which nothing happens.

#include <cstdint>

#include "games/slot/play/round_counter.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

struct LastWinObserver : RoundObserver, SpinObserver {
  Combination won;

  void on_win(const Spin& /*spin*/, const Win& win) override { won = win.combination; }
};

/// The counter of a game whose tally has only what a `SlotRound` holds.
class OutcomeCounter final : public LastWinObserver {
 public:
  OutcomeCounter(const SlotGame& game, Tally& tally) : game_(game), tally_(tally) {}

  // Copying a win that has just been written stalls the processor, so it is done only where it is needed.
  void on_win(const Spin& spin, const Win& win) override {
    if (game_.counts_combinations()) {
      LastWinObserver::on_win(spin, win);
    }
  }
  void add(const RoundResult& result, std::uint64_t round) {
    add_rounds(tally_, game_.round_of(result, won));
    tally_.largest.offer({.win = result.credits, .round = round});
    won = {};
  }
  void add_losses(std::uint64_t times) { add_rounds(tally_, game_.round_of({}, {}), times); }

 private:
  const SlotGame& game_;
  Tally& tally_;
};

/// Calls `use` with the counter that fills this game's tally.
template <class Use>
void with_counter(const SlotGame& game, Tally& tally, Use use) {
  if (game.is_classic()) {
    OutcomeCounter counter(game, tally);
    use(counter);
  } else {
    RoundCounter counter(game, tally);
    use(counter);
  }
}

/// As `SlotGame::tally_rounds`, with any counter.
template <class Counter>
void count_rounds(const SlotGame& game, Draws& draws, std::uint64_t first, std::uint64_t end, Counter& counter,
                  BlockWatch& watch) {
  // Only a script makes a block so slow that its progress is worth showing.
  const bool is_slow = has_script(game.machine());
  RulesPlayer player(game, draws, counter);
  std::uint64_t losses = 0;
  for (std::uint64_t round = first; round < end; ++round) {
    watch.check_stop();
    if (round > first) {
      draws.end_round();
    }
    const RoundResult result = naming_round(round, [&] { return player.play(); });
    if (result.credits > 0 || result.plays_feature || result.paid_spin.tumbles > 0 || result.carried != nullptr) {
      counter.add(result, round);
    } else {
      ++losses;
    }
    if (is_slow) {
      watch.count_round();
    }
  }
  // In some games a loss cannot come up, and so has no outcome.
  if (losses > 0) {
    counter.add_losses(losses);
  }
}

}  // namespace longrun::slot
