#include "engine/random/short_draws.hpp"
#include "games/blackjack/blackjack_game.hpp"

namespace longrun::blackjack {
namespace {

using State = Automaton::State;
using EndCounts = std::array<std::uint32_t, Automaton::end_states>;

void add_endings(const Blackjack& game, Tally& tally, const EndCounts& counts, std::size_t bin) {
  for (State state = 0; state < Automaton::ended_by_rules; ++state) {
    game.layout().add(tally, game.automaton().result(state), bin, counts[state]);
  }
}

class FreshShoeKernel final : public Kernel {
 public:
  FreshShoeKernel(const Blackjack& game, Isa isa) : game_(game), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    const auto& [house, player] = game_.rules();
    const Automaton::Row* const rows = game_.automaton().rows();
    ShortDraws draws(Stream(block, redraw_stream, isa_));
    ShoeState fresh;
    game_.shuffle(fresh, draws);
    EndCounts counts{};
    std::array<unsigned, max_round_cards> cards{};
    for (; rounds > 0; --rounds) {
      Dealing dealing(fresh.shoe, fresh.dealt, fresh.dealt);
      std::size_t dealt = 0;
      unsigned state = 0;
      do {
        cards[dealt] = dealing.next(draws);
        state = rows[state][cards[dealt++] - 1];
      } while (state > Automaton::needs_rules);
      if (state == Automaton::needs_rules) {
        std::size_t replayed = 0;
        Seat seat(player, game_.solution().adviser, {},
                  [&] { return replayed < dealt ? cards[replayed++] : dealing.next(draws); });
        game_.layout().add(tally, play_round(house, seat), 0);
      } else {
        ++counts[state];
      }
    }
    add_endings(game_, tally, counts, 0);
  }

 private:
  const Blackjack& game_;
  Isa isa_;
};

// Each step of the automaton waits for the last, so several shoes are walked side by side, to a little past the cut
// card. Each is then read through for the ends of its rounds and the count there. The rules play any other round.
class ShoeKernel final : public Kernel {
 public:
  ShoeKernel(const Blackjack& game, Isa isa)
      : game_(game),
        house_(game.rules().house),
        layout_(game.layout()),
        automaton_(game.automaton()),
        adviser_(game.solution().adviser),
        walked_cards_(std::min(house_.cut_card + usual_round_cards, house_.shoe_size())),
        isa_(isa) {
    for (State state = 0; state < Automaton::ended_by_rules; ++state) {
      flat_rounds_[state] = FlatRounds(automaton_.result(state));
    }
    for (unsigned card = ace; card <= ten; ++card) {
      mark_steps_[card - 1] = (game.rules().player.tags[card] * one_count) + one_dealt;
    }
    for (unsigned dealt = 0; dealt < house_.cut_card; ++dealt) {
      count_factors_[dealt] = 26 * one_count / (house_.shoe_size() - dealt);
    }
  }

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    ShortDraws shuffles(Stream(block, 0, isa_));
    ShortDraws redraws(Stream(block, redraw_stream, isa_));
    ShoeAdder shoes(layout_, tally);
    counts_ = {};
    const auto finish_shoe = [&](ShoeState& state) {
      for (; rounds > 0 && !state.needs_shuffle; --rounds) {
        const Dealt dealt = game_.deal_round(state, redraws);
        layout_.add(tally, dealt.result, layout_.bin_of(dealt.true_count));
      }
      shoes.add(state.open);
    };
    finish_shoe(game_.start_block(block, watch)->state<ShoeState>());
    while (rounds > 0) {
      for (Lane& lane : lanes_) {
        game_.shuffle(lane.state, shuffles);
        lane.results.clear();
      }
      walk();
      for (Lane& lane : lanes_) {
        rounds -= read_rounds(lane, rounds, tally);
        finish_shoe(lane.state);
      }
    }
    shoes.finish();
    for (std::size_t bin = 0; bin < layout_.bet_by_bin.size(); ++bin) {
      add_endings(game_, tally, counts_[bin], bin);
    }
  }

 private:
  static constexpr std::size_t lane_count = 12;
  static constexpr unsigned usual_round_cards = 6;
  // A mark holds a state, the cards dealt and the running count, in these units.
  static constexpr std::int64_t one_dealt = 0x10000;
  static constexpr std::int64_t one_count = one_dealt * one_dealt;

  struct Lane {
    // During the walk, its count is that at the start of the latest round that needed it.
    ShoeState state;
    // The state before each card.
    std::array<State, max_shoe_size + 1> trail{};
    // The results of the rounds that the rules played.
    std::vector<Result> results;
  };

  void walk() {
    const Automaton::Row* const rows = automaton_.rows();
    for (std::size_t place = 0, end = walked_cards_; place < end; ++place) {
#pragma GCC unroll 12
      for (Lane& lane : lanes_) {
        State state = rows[lane.trail[place]][lane.state.shoe.card_at(place) - 1];
        if (state == Automaton::needs_rules) [[unlikely]] {
          state = hand_over(lane, place);
        }
        lane.trail[place + 1] = state;
      }
    }
  }

  // Plays the round that has come to this card, and gives the state that passes over the rest of it.
  [[gnu::noinline]] State hand_over(Lane& lane, std::size_t place) const {
    const Player& player = game_.rules().player;
    ShoeState& state = lane.state;
    std::size_t next = place;
    while (lane.trail[next] >= Automaton::end_states) {
      --next;
    }
    for (; player.plays_by_count() && state.dealt < next; ++state.dealt) {
      state.running += player.tags[state.shoe.card_at(state.dealt)];
    }
    Seat seat(player, adviser_, {state.running, static_cast<int>(house_.shoe_size() - next)},
              [&] { return state.shoe.card_at(next++); });
    lane.results.push_back(play_round(house_, seat));
    return static_cast<State>(Automaton::ended_by_rules + (next - place - 1));
  }

  // Tallies up to `most` of the rounds that ended in the walk, leaves the lane's state after them, and counts them.
  std::size_t read_rounds(Lane& lane, std::uint64_t most, Tally& tally) {
    std::size_t ended = 0;
    std::int64_t mark = 0;
    const std::size_t end = walked_cards_;
#pragma GCC unroll 4
    for (std::size_t place = 0; place < end; ++place) {
      const std::int64_t state = lane.trail[place + 1];
      mark += mark_steps_[lane.state.shoe.card_at(place) - 1];
      marks_[ended] = mark + state;
      ended += static_cast<std::uint64_t>(state - Automaton::end_states) >> 63U;
    }
    ended = std::min<std::uint64_t>(ended, most);
    const std::int64_t top = layout_.top_count;
    const Result* result = lane.results.data();
    std::int64_t running = 0;
    std::size_t dealt = 0;
    std::size_t round = 0;
    for (const std::size_t cut = house_.cut_card; round < ended && dealt < cut; ++round) {
      // The factor was rounded down, and a little more makes up for that without reaching the next true count.
      const std::int64_t true_count = ((running * count_factors_[dealt]) + one_dealt) >> 32U;
      const auto bin = static_cast<std::size_t>(std::min(std::max(true_count, -top), top) + top);
      const auto state = static_cast<State>(marks_[round]);
      if (state == Automaton::ended_by_rules) [[unlikely]] {
        layout_.add(tally, *result, bin);
        lane.state.open[bin] += FlatRounds(*result++);
      } else {
        ++counts_[bin][state];
        lane.state.open[bin] += flat_rounds_[state];
      }
      running = marks_[round] >> 32U;
      dealt = static_cast<std::uint32_t>(marks_[round]) >> 16U;
    }
    lane.state.running = static_cast<int>(running);
    lane.state.dealt = static_cast<unsigned>(dealt);
    lane.state.needs_shuffle = dealt >= house_.cut_card;
    return round;
  }

  const Blackjack& game_;
  const House& house_;
  const TallyLayout& layout_;
  const Automaton& automaton_;
  const Adviser& adviser_;
  std::size_t walked_cards_;
  Isa isa_;
  std::array<FlatRounds, Automaton::end_states> flat_rounds_{};
  std::array<std::int64_t, ten> mark_steps_{};
  // By the cards dealt, what a running count is multiplied by to give the true count, times `one_count`.
  std::array<std::int64_t, max_shoe_size> count_factors_{};
  std::array<Lane, lane_count> lanes_;
  std::array<std::int64_t, (max_shoe_size / 4) + 1> marks_{};
  std::array<EndCounts, max_count_bins> counts_{};
};

}  // namespace

std::unique_ptr<Kernel> Blackjack::make_kernel(Isa isa) const {
  if (carries()) {
    return std::make_unique<ShoeKernel>(*this, isa);
  }
  return std::make_unique<FreshShoeKernel>(*this, isa);
}

}  // namespace longrun::blackjack
