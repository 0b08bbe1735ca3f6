#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

#include "games/slot/play/round.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::slot {

/// Where a tally counts the rounds whose paid spin wins something, and those that play a feature.
inline constexpr std::size_t base_hit_sum = first_own_sum;
inline constexpr std::size_t feature_sum = first_own_sum + 1;

/// A `Round`, with what else every slot's tally counts.
struct SlotRound {
  std::size_t outcome = 0;
  std::uint64_t win = 0;
  bool paid_spin_wins = false;
  bool plays_feature = false;

  bool operator==(const SlotRound&) const = default;
};

void add_rounds(Tally& tally, const SlotRound& round, std::uint64_t times = 1);

/// Bucket 0 is no win, bucket 1 is less than the bet, and bucket 2 + i starts at `bucket_edges[i]` bets.
inline constexpr std::array<std::uint64_t, 10> bucket_edges{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000};
inline constexpr std::size_t bucket_count = bucket_edges.size() + 2;

/// Finds a win's bucket with no division and no branch.
class WinBuckets {
 public:
  explicit WinBuckets(Credits bet);

  [[nodiscard]] std::size_t of(Credits credits) const {
    std::size_t bucket = credits > 0 ? 1 : 0;
    for (const Credits start : starts_) {
      bucket += credits >= start ? 1 : 0;
    }
    return bucket;
  }

 private:
  std::array<Credits, bucket_edges.size()> starts_{};
};

struct TallyLayout;

/// One bet of a machine, played by the readable rules. A round's `win` is in the unit of `Credits`.
class SlotGame : public Game {
 public:
  /// `bet` is a place in the machine's bets.
  explicit SlotGame(std::shared_ptr<const Machine> machine, std::size_t bet = 0);

  [[nodiscard]] const Machine& machine() const { return *machine_; }
  [[nodiscard]] const Bet& bet() const { return machine_->bets[bet_]; }

  /// A classic machine has its own draws and a shorter tally.
  [[nodiscard]] bool is_classic() const { return layout_ == nullptr; }
  /// These are all the ways in which its reports differ. Saved runs fix the first two, and the manual the third.
  /// Whether a round's draws depend on its number alone, so that it can be played without those before it.
  [[nodiscard]] bool draws_by_round() const { return !is_classic(); }
  /// Whether its tally has a `layout`. Otherwise that has only the win, the hits and the rounds with a feature.
  [[nodiscard]] bool tallies_parts() const { return !is_classic(); }
  /// Whether its stops alone decide each spin, so that its sheet counts hits in a cycle, as a printed one does.
  [[nodiscard]] bool counts_hits_in_cycle() const { return is_classic(); }

  /// If one line's combination is all that a round can win, the outcomes are its `combinations`.
  /// Otherwise they are the buckets of the win.
  [[nodiscard]] bool counts_combinations() const { return !combinations_.empty(); }
  /// These are all that the line can show, in sorted order.
  [[nodiscard]] const std::vector<Combination>& combinations() const { return combinations_; }

  /// A classic machine's free spins are known to end, so they are never cut short.
  [[nodiscard]] std::uint64_t step_limit() const { return is_classic() ? UINT64_MAX : max_round_steps; }

  /// Plays one round by the readable rules. To play many, keep a `RulesPlayer`.
  template <class Observer>
  RoundResult play_round(RulesSource source, Observer& observer) const {
    RoundPlayer player(*machine_, bet(), source, observer, step_limit());
    return play_with_state(player, source);
  }

  /// Has the player play a round from its source, with whatever state the source's draws carry.
  template <class Player>
  RoundResult play_with_state(Player& player, RulesSource& source) const {
    if (!carries_) {
      return player.play();
    }
    auto& state = source.draws.state<CarriedState>();
    source.meter = &state.meter;
    RoundResult result = player.play();
    state.advance(growing_, {&result.credits, 1});
    result.credits += state.paid();
    result.carried = &state;
    return result;
  }

  [[nodiscard]] const std::vector<GrowingJackpot>& growing() const { return growing_; }

  /// The round that a result comes to, with its bucket as the outcome.
  [[nodiscard]] SlotRound round_of(const RoundResult& result) const;
  /// The same with its true outcome, given the last combination that it won.
  [[nodiscard]] SlotRound round_of(const RoundResult& result, const Combination& won) const;
  SlotRound play_slot_round(Draws& draws) const;

  /// Only a machine that is not classic has one.
  [[nodiscard]] const TallyLayout& layout() const { return *layout_; }

  [[nodiscard]] std::size_t outcome_count() const override;
  [[nodiscard]] std::uint64_t block_rounds() const override;
  Round play(Draws& draws) const override;
  [[nodiscard]] bool carries() const override { return carries_; }
  [[nodiscard]] std::any state_at(Block block, BlockWatch& watch) const override;
  [[nodiscard]] TallyShape tally_shape() const override;
  void tally_round(Draws& draws, std::uint64_t round, Tally& tally) const final;
  /// Does the same for the rounds from `first` up to `end`. It ends each but the last in `draws`.
  virtual void tally_rounds(Draws& draws, std::uint64_t first, std::uint64_t end, Tally& tally,
                            BlockWatch& watch) const;
  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;

  /// As `draws_at_round`, but a machine that is not classic and carries nothing goes straight there.
  [[nodiscard]] std::unique_ptr<Draws> draws_at(std::uint64_t seed, std::uint64_t round) const;

 private:
  std::shared_ptr<const Machine> machine_;
  std::size_t bet_;
  WinBuckets buckets_;
  std::vector<Combination> combinations_;
  bool has_script_ = false;
  bool carries_ = machine_->carries(bet());
  std::vector<GrowingJackpot> growing_ = growing_jackpots(*machine_, bet());
  std::shared_ptr<const TallyLayout> layout_;
};

/// Plays a game's rounds in turn by the readable rules, and shows them to one observer.
template <class Observer>
class RulesPlayer {
 public:
  RulesPlayer(const SlotGame& game, Draws& draws, Observer& observer)
      : game_(game),
        source_{.draws = draws},
        player_(game.machine(), game.bet(), source_, observer, game.step_limit()) {
    if constexpr (std::is_base_of_v<SpinObserver, Observer>) {
      source_.observer = &observer;
    }
  }

  RoundResult play() { return game_.play_with_state(player_, source_); }

 private:
  const SlotGame& game_;
  RulesSource source_;
  RoundPlayer<RulesSource, Observer> player_;
};

}  // namespace longrun::slot
