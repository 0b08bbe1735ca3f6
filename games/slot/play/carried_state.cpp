#include "games/slot/play/carried_state.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "games/slot/play/play_spin.hpp"
#include "games/slot/play/round_draws.hpp"

namespace longrun::slot {
namespace {

std::uint64_t wide_draw_below(std::uint64_t range, Draws& draws) {
  if (range <= UINT32_MAX) {
    return draws.below(static_cast<std::uint32_t>(range));
  }
  constexpr std::uint32_t low_range = 1U << 31U;
  for (;;) {
    const std::uint64_t high = draws.below(static_cast<std::uint32_t>((range - 1) / low_range) + 1);
    if (const std::uint64_t value = (high * low_range) + draws.below(low_range); value < range) {
      return value;
    }
  }
}

// All amounts are whole, so a whole threshold gives each number of rounds the same chance as one from a continuum.
std::uint64_t draw_jackpot_length(const GrowingJackpot& jackpot, Draws& draws) {
  return (wide_draw_below(jackpot.room, draws) / jackpot.step) + 1;
}

// In the long run, the meter stands at a count in proportion to the chance that a fill passes through it.
std::uint32_t draw_long_run_meter(const Mode& mode, Block block, Draws& choices, BlockWatch& watch) {
  constexpr std::uint32_t max_idle_spins = 1U << 24U;
  MeterCounter counter(mode);
  RoundDraws draws(trial_block(block));
  for (;;) {
    const std::uint32_t wanted = choices.below(mode.carried_meter.at);
    std::uint32_t meter = 0;
    for (std::uint32_t idle = 0; meter < wanted; draws.end_round()) {
      watch.check_stop();
      const std::uint32_t count = counter.count(draws);
      meter += count;
      idle = count > 0 ? 0 : idle + 1;
      if (idle == max_idle_spins) {
        throw InputError("the meter's symbol has not been counted in 16 million spins; make it likelier");
      }
    }
    if (meter == wanted) {
      return meter;
    }
  }
}

}  // namespace

std::vector<GrowingJackpot> growing_jackpots(const Machine& machine, const Bet& bet) {
  std::vector<GrowingJackpot> growing;
  for (std::size_t place = 0; place < machine.jackpots.size(); ++place) {
    if (const Jackpot& jackpot = machine.jackpots[place]; jackpot.must_hit_by) {
      growing.push_back({.place = place,
                         .seed = jackpot.seed,
                         .room = *jackpot.must_hit_by - jackpot.seed,
                         .step = Integer(jackpot.contribution * bet.cost).get_ui()});
    }
  }
  return growing;
}

CarriedState CarriedState::at_reset(Block block, std::uint64_t block_rounds) {
  return {.thresholds = state_draws(block), .round = block.index * block_rounds};
}

CarriedState CarriedState::in_long_run(const Machine& machine, const Bet& bet, Block block, std::uint64_t block_rounds,
                                       BlockWatch& watch) {
  CarriedState state = at_reset(block, block_rounds);
  for (const GrowingJackpot& jackpot : growing_jackpots(machine, bet)) {
    Pot& pot = state.pots.emplace_back();
    // Every age that is short of a length is as likely as any other such pair.
    while (pot.age >= pot.length) {
      pot.age = wide_draw_below(jackpot.most_rounds(), state.thresholds);
      pot.length = draw_jackpot_length(jackpot, state.thresholds);
    }
  }
  state.meter = bet.has_meter() ? draw_long_run_meter(bet.paid_spin, block, state.thresholds, watch) : 0;
  return state;
}

std::size_t CarriedState::advance(std::span<const GrowingJackpot> jackpots, std::span<const Credits> wins) {
  // The batches grow with the run, so that even a short one has dozens. Their ends include those of the blocks.
  const std::uint64_t batch_length = std::clamp<std::uint64_t>(std::bit_floor(round) / 32, 1, 4096);
  const std::uint64_t in_batch = round & (batch_length - 1);
  std::uint64_t rounds = std::min<std::uint64_t>(wins.size(), batch_length - in_batch);
  pots.resize(jackpots.size());
  for (std::size_t place = 0; place < pots.size(); ++place) {
    Pot& pot = pots[place];
    pot.length = pot.length > 0 ? pot.length : draw_jackpot_length(jackpots[place], thresholds);
    rounds = std::min(rounds, pot.length - pot.age);
  }
  for (std::size_t place = 0; place < pots.size(); ++place) {
    Pot& pot = pots[place];
    pot.age += rounds;
    pot = pot.age < pot.length ? Pot{.age = pot.age, .length = pot.length}
                               : Pot{.paid = jackpots[place].size_after(pot.age)};
  }
  const std::span taken = wins.first(rounds);
  const Uint128 won = std::accumulate(taken.begin(), taken.end(), Uint128{paid()});
  batch_before = in_batch > 0 ? batch : Cycle();
  batch = batch_before.after(static_cast<std::uint64_t>(std::min<Uint128>(won, UINT64_MAX)));
  batch.bottom = batch_before.bottom + static_cast<std::int64_t>(rounds);
  round += rounds;
  return rounds;
}

Credits CarriedState::paid() const {
  return std::accumulate(pots.begin(), pots.end(), Credits{0},
                         [](Credits sum, const Pot& pot) { return sum + pot.paid; });
}

std::uint32_t MeterCounter::count(Draws& draws) {
  awards_.clear();
  return play_spin(mode_, {.draws = draws, .awards = awards_}).metered;
}

}  // namespace longrun::slot
