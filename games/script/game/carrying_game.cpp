#include "games/script/game/carrying_game.hpp"

#include <algorithm>
#include <cmath>

#include "games/script/game/walk_kernel.hpp"

namespace longrun::script {
namespace {

constexpr std::array<const char*, std::tuple_size_v<RoundAmounts>> cycled_measures{"rtp", "hit_frequency",
                                                                                   "win_probability", "mean_stake"};
// An amount or a cycle stops here, which could only touch an interval's width.
constexpr std::int64_t max_cycled_amount = INT64_MAX / 4;

RoundAmounts amounts_of(std::uint64_t win, std::uint64_t raised) {
  const auto limited = [](std::uint64_t units) {
    return static_cast<std::int64_t>(std::min<std::uint64_t>(units, max_cycled_amount));
  };
  return {limited(win) - limited(raised), win > 0 ? 1 : 0, win > units_in_bet + raised ? 1 : 0, limited(raised)};
}

// A state that is seldom or never reset is cut into batches instead. They grow with the run, to outlast its memory.
std::int64_t batch_after(std::uint64_t rounds) { return static_cast<std::int64_t>(1024 + (rounds / 16)); }

}  // namespace

void Carried::add_round(const RoundAmounts& amounts, bool is_home, std::int64_t longest) {
  constexpr std::int64_t shortest = 64;
  if (has_ended) {
    cycles = {};
  }
  for (std::size_t place = 0; place < cycles.size(); ++place) {
    cycles[place] = {.top = std::clamp(cycles[place].top + amounts[place], -max_cycled_amount, max_cycled_amount),
                     .bottom = cycles[place].bottom + 1};
  }
  ++rounds;
  has_ended = cycles.front().bottom >= (is_home ? shortest : longest);
}

ScriptCycles::ScriptCycles(TallyShape& shape) {
  std::ranges::transform(cycled_measures, sums_.begin(),
                         [&](const char* name) { return CycleSums(shape, std::string("cycles.") + name); });
}

void ScriptCycles::add(Tally& tally, const Carried& now, const Carried& before) const {
  for (std::size_t place = 0; place < sums_.size(); ++place) {
    sums_[place].add(tally, now.cycles[place], before.has_ended ? Cycle() : before.cycles[place]);
  }
}

void ScriptCycles::give_to(std::vector<Measure>& measures) const {
  for (Measure& measure : measures) {
    measure.cycles =
        sums_.at(static_cast<std::size_t>(std::ranges::find(cycled_measures, measure.name) - cycled_measures.begin()));
    measure.cycle_unit = ratio(1, measure.is_event ? 1 : units_in_bet);
  }
}

Round UnbrokenGame::play(Draws& draws) const {
  auto& carried = draws.state<Carried>();
  player().start_from(carried.bytes);
  const Round round = InterpretedGame::play(draws);
  carried.bytes = player().end().carry;
  carried.add_round(amounts_of(round.win, round.raised), carried.bytes.empty(), batch_after(carried.rounds));
  return round;
}

void UnbrokenGame::tally_round(Draws& draws, std::uint64_t round, Tally& tally) const {
  const auto& carried = draws.state<Carried>();
  const Carried before{.cycles = carried.cycles, .has_ended = carried.has_ended};
  InterpretedGame::tally_round(draws, round, tally);
  cycles_.add(tally, carried, before);
}

template <class AnyDraws>
std::uint32_t RecordedCarryingGame::walk(std::uint32_t& state, Carried& carried, AnyDraws& draws) const {
  const auto [outcome, next] = states_[state].ways[walk_round(states_[state].graph, draws)];
  state = next;
  carried.add_round(amounts_[outcome], next == home_,
                    is_unbroken() ? std::max(min_batch_, batch_after(carried.rounds)) : INT64_MAX);
  return outcome;
}

// It knows a state by its number alone, and tallies a cycle once.
class RecordedCarryingGame::Walker final : public Kernel {
 public:
  Walker(const RecordedCarryingGame& game, Isa isa) : game_(game), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    Carried carried = game_.start_block(block, watch)->state<Carried>();
    std::uint32_t state = game_.numbers_.at(carried.bytes);
    BufferedDraws draws(Stream(block, 0, isa_), buffer_, watch);
    for (std::uint64_t left = rounds; left > 0; --left) {
      ++tally.counts[game_.walk(state, carried, draws)];
      if (carried.has_ended || left == 1) {
        game_.cycles_.add(tally, carried);
      }
    }
  }

 private:
  StreamBuffer buffer_;
  const RecordedCarryingGame& game_;
  Isa isa_;
};

RecordedCarryingGame::RecordedCarryingGame(std::vector<State> states, std::vector<RoundEnd> ends,
                                           const std::vector<double>& shares, std::uint32_t home, double memory)
    : states_(std::move(states)),
      ends_(std::move(ends)),
      home_(home),
      min_batch_(static_cast<std::int64_t>(4 * std::min(memory, 1e17))) {
  double share_so_far = 0;
  for (std::uint32_t state = 0; state < states_.size(); ++state) {
    numbers_[states_[state].bytes] = state;
    share_so_far += shares[state];
    share_sums_.push_back(static_cast<std::uint32_t>(std::round(share_so_far * 0x1p31)));
  }
  for (const RoundEnd& end : ends_) {
    const Uint128 win = Uint128{end.pay.numerator} * units_in_bet / end.pay.denominator;
    amounts_.push_back(amounts_of(static_cast<std::uint64_t>(std::min<Uint128>(win, UINT64_MAX)), end.raised));
  }
}

std::any RecordedCarryingGame::state_at(Block block, BlockWatch& watch) const {
  if (is_unbroken()) {
    return Game::state_at(block, watch);
  }
  return Carried{.bytes = states_[state_draws(block).weighted(share_sums_)].bytes};
}

Round RecordedCarryingGame::play(Draws& draws) const {
  auto& carried = draws.state<Carried>();
  std::uint32_t state = numbers_.at(carried.bytes);
  const std::uint32_t outcome = walk(state, carried, draws);
  carried.bytes = states_[state].bytes;
  return {.outcome = outcome};
}

void RecordedCarryingGame::tally_round(Draws& draws, std::uint64_t round, Tally& tally) const {
  const auto& carried = draws.state<Carried>();
  const Carried before{.cycles = carried.cycles, .has_ended = carried.has_ended};
  Game::tally_round(draws, round, tally);
  cycles_.add(tally, carried, before);
}

std::unique_ptr<Kernel> RecordedCarryingGame::make_kernel(Isa isa) const {
  return is_unbroken() ? make_rules_kernel(*this) : std::make_unique<Walker>(*this, isa);
}

}  // namespace longrun::script
