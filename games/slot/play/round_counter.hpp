#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "games/slot/play/slot_game.hpp"
#include "games/slot/play/tally_layout.hpp"

namespace longrun::slot {

/// The observer that adds rounds to a tally. Every kernel of a machine that is not classic counts through it, so that
/// no kernel knows the tally's layout. It must be shown all of a round's features, but needs no call for the paid spin.
class RoundCounter : public RoundObserver {
 public:
  RoundCounter(const SlotGame& game, Tally& tally)
      : layout_(game.layout()), buckets_(game.machine().bet), max_win_(game.machine().max_win), tally_(tally) {}

  /// Counts the round that it has just observed, whose number in the run is `round`.
  void add(const RoundResult& result, std::uint64_t round) {
    if (result.carried != nullptr) [[unlikely]] {
      add({.credits = result.without_jackpots(), .paid_spin = result.paid_spin, .plays_feature = result.plays_feature},
          round);
      add_carried(*result.carried, result.without_jackpots(), round);
      return;
    }
    add_win(result.credits, result.paid_spin, 1);
    tally_.largest.offer({.win = result.credits, .round = round});
    if (result.plays_feature || result.credits == max_win_) {
      add_special(result);
    }
  }

  /// Counts what the state has just taken in. The last of those rounds has been counted as winning `credits`.
  void add_carried(const CarriedState& state, Credits credits, std::uint64_t round);

  /// Counts rounds, unobserved, whose paid spin came to `spin` and won no award. Its win must be below the cap. The
  /// caller offers the largest win itself.
  void add_without_feature(const SpinResult& spin, std::uint64_t times) { add_win(spin.credits, spin, times); }
  void add_losses(std::uint64_t times) { add_without_feature({}, times); }

  /// A round that is below the cap, and whose only feature was played once.
  struct SolePlay {
    std::uint64_t round = 0;
    Credits paid_credits = 0;
    Credits feature_credits = 0;
    std::uint32_t paid_tumbles = 0;
    std::uint32_t steps = 0;
  };

  /// Counts such rounds, unobserved, but for their feature's spins and their jackpots.
  void add_sole_plays(std::size_t feature, std::span<const SolePlay> plays);
  /// Counts the jackpots that `on_prize` has been shown as those of one round.
  void add_jackpots();

  void add_feature_spins(std::size_t feature, std::uint32_t tumbles, std::uint64_t times) {
    tally_.counts[layout_.features[feature].tumbles.first + tumbles] += times;
  }

  void on_feature_start(const Award& award) {
    outer_[depth_++] = current_;
    current_ = static_cast<std::uint8_t>(award.feature);
    features_played_ |= std::uint64_t{1} << current_;
    ++totals_[current_].plays;
  }
  void on_feature_end() { current_ = outer_[--depth_]; }
  void on_step(std::uint64_t /*number*/, std::uint64_t /*total*/) { ++totals_[current_].steps; }
  void on_pay(Credits credits) { totals_[current_].credits += credits; }

  void on_spin_end(const SpinResult& result) {
    if (current_ != no_feature) {
      add_feature_spins(current_, result.tumbles, 1);
    }
  }

  void on_prize(const Prize& prize) {
    if (prize.jackpot) {
      jackpots_won_ |= std::uint64_t{1} << *prize.jackpot;
      ++jackpot_wins_[*prize.jackpot];
    }
  }

 private:
  static_assert(max_features <= 64 && max_jackpots <= 64);
  static constexpr std::uint8_t no_feature = max_features;

  struct FeatureTotals {
    std::uint64_t plays = 0;
    std::uint64_t steps = 0;
    Credits credits = 0;
  };

  void add_win(Credits credits, const SpinResult& paid_spin, std::uint64_t times) {
    tally_.counts[buckets_.of(credits)] += times;
    tally_.counts[layout_.paid_tumbles.first + paid_spin.tumbles] += times;
    tally_.sums[base_hit_sum] += paid_spin.credits > 0 ? times : 0;
    layout_.win.add(tally_, credits, times);
  }

  void add_special(const RoundResult& result);

  const TallyLayout& layout_;
  WinBuckets buckets_;
  Credits max_win_;
  Tally& tally_;

  // The feature that is being played, and those that it is inside.
  std::uint8_t current_ = no_feature;
  std::size_t depth_ = 0;
  std::array<std::uint8_t, max_feature_depth> outer_{};

  // The round so far. The paid spin has a place in `totals_`, which is never read, so that `on_pay` needs no branch.
  std::uint64_t features_played_ = 0;
  std::uint64_t jackpots_won_ = 0;
  std::array<FeatureTotals, max_features + 1> totals_{};
  std::array<std::uint64_t, max_jackpots> jackpot_wins_{};
};

}  // namespace longrun::slot
