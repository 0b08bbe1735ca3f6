#pragma once

#include <memory>
#include <mutex>

#include "games/blackjack/automaton.hpp"
#include "games/blackjack/blackjack_solver.hpp"
#include "games/blackjack/shoe_tally.hpp"

namespace longrun::blackjack {

/// What lasts from one round to the next.
struct ShoeState {
  Shoe shoe;
  bool needs_shuffle = true;
  unsigned dealt = 0;
  /// It is in halves.
  int running = 0;
  OpenShoe open{};
  std::uint64_t shuffles = 0;
  /// For a player with a bankroll, the most that a round may stake, in halves of a bet of 1.
  std::optional<std::uint64_t> purse;
};

/// A round's first bet, and how many halves of it the player can add.
struct Wager {
  unsigned bet = 1;
  unsigned spare_halves = ample_halves;
};

/// A round, with the true count at its start.
struct Dealt {
  Result result;
  int true_count = 0;
  unsigned bet = 1;
};

/// The purpose of the stream that a round draws from when it has run out of cards.
inline constexpr std::uint64_t redraw_stream = 1;

class Blackjack final : public Game, public OptionalStakes {
 public:
  explicit Blackjack(Rules rules) : rules_(std::move(rules)), layout_(rules_) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const TallyLayout& layout() const { return layout_; }
  /// These are worked out when they are first asked for.
  [[nodiscard]] const Solution& solution() const;
  [[nodiscard]] const Automaton& automaton() const;

  template <class Source>
  void shuffle(ShoeState& state, Source& draws) const {
    const House& house = rules_.house;
    if (house.cut_card > 0) {
      state.shoe.shuffle(house, draws);
    } else if (state.shuffles == 0) {
      state.shoe.sort(house);
    }
    state.needs_shuffle = false;
    state.dealt = house.cut_card > 0 ? 0 : house.shoe_size();
    state.running = 0;
    std::fill_n(state.open.begin(), layout_.bet_by_bin.size(), FlatRounds());
    ++state.shuffles;
  }

  /// The state that these draws carry, shuffled if that is due.
  ShoeState& ready_shoe(Draws& draws) const;

  /// Deals the next round of a shoe. `play_at(seat, wager)` gives its result, from the game's own player.
  template <class Source, class PlayAt>
  Dealt deal_round(ShoeState& state, Source& redraws, PlayAt play_at) const {
    const unsigned size = rules_.house.shoe_size();
    Dealing dealing(state.shoe, size, state.dealt);
    const Count count{state.running, static_cast<int>(size - state.dealt)};
    Seat seat(rules_.player, solution().adviser, count, [&] { return dealing.next(redraws); });
    Wager wager{.bet = rules_.player.bet_at(count.true_count())};
    // A counter who cannot cover the count's bet makes the largest that the purse allows.
    if (state.purse && wager.bet > 0) {
      const std::uint64_t bet = std::min<std::uint64_t>(wager.bet, *state.purse / 2);
      wager = {static_cast<unsigned>(bet),
               static_cast<unsigned>(std::min<std::uint64_t>((*state.purse / bet) - 2, ample_halves))};
    }
    const Dealt dealt{play_at(seat, wager), count.true_count(), wager.bet};
    state.dealt = dealing.dealt();
    state.needs_shuffle = state.dealt >= rules_.house.cut_card;
    state.running = seat.running_count_after();
    state.open[layout_.bin_of(dealt.true_count)] += FlatRounds(dealt.result);
    return dealt;
  }
  template <class Source>
  Dealt deal_round(ShoeState& state, Source& redraws) const {
    return deal_round(state, redraws,
                      [&](auto& seat, Wager wager) { return play_round(rules_.house, seat, wager.spare_halves); });
  }

  [[nodiscard]] std::size_t outcome_count() const override { return layout_.shape.counts().front().size; }
  Round play(Draws& draws) const override;
  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override;
  [[nodiscard]] bool carries() const override { return rules_.house.cut_card > 0; }
  [[nodiscard]] std::any state_at(Block block, BlockWatch& watch) const override;
  [[nodiscard]] TallyShape tally_shape() const override { return layout_.shape; }
  void tally_round(Draws& draws, std::uint64_t round, Tally& tally) const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;

  [[nodiscard]] const OptionalStakes* optional_stakes() const override { return this; }
  void limit_stakes(Draws& draws, std::uint64_t most) const override;
  [[nodiscard]] std::uint64_t ample_stakes() const override;
  Amounts play_for_amounts(Draws& draws) const override;

 private:
  Rules rules_;
  TallyLayout layout_;
  mutable std::once_flag solved_;
  mutable std::unique_ptr<const Solution> solution_;
  mutable std::once_flag built_;
  mutable std::unique_ptr<const Automaton> automaton_;
};

}  // namespace longrun::blackjack
