#include <algorithm>
#include <numeric>
#include <set>

#include "games/slot/exact/common/exact_means.hpp"
#include "games/slot/exact/round_figures.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

// The rounds until a jackpot is paid, once it has grown for `age` of them. Every step of the room that is left is as
// likely as the others to hold the threshold, and the last may be a short one.
struct JackpotWait {
  JackpotWait(const GrowingJackpot& jackpot, std::uint64_t age) {
    const Credits room = jackpot.room - (age * jackpot.step);
    const Integer steps = room / jackpot.step;
    const Fraction each = ratio(jackpot.step, room);
    const Fraction last = ratio(room % jackpot.step, room);
    at_once = std::min(each, Fraction(1));
    mean = (each * steps * (steps + 1) / 2) + (last * (steps + 1));
    mean_square = (each * steps * (steps + 1) * ((2 * steps) + 1) / 6) + (last * (steps + 1) * (steps + 1));
  }

  Fraction at_once;
  Fraction mean;
  Fraction mean_square;
};

// In the long run the jackpots are independent of the reels and of each other.
void add_growing_jackpot(const GrowingJackpot& jackpot, BetFigures& figures) {
  const JackpotWait wait(jackpot, 0);
  const Fraction seed = jackpot.seed;
  const Fraction mean = jackpot.step + (seed / wait.mean);
  const Fraction variance = (seed * seed / wait.mean) + (2 * seed * jackpot.step) +
                            (wait.mean_square * jackpot.step * jackpot.step / wait.mean) - (mean * mean);
  figures.growing_credits.push_back(mean);
  figures.uncapped.jackpot_wins[jackpot.place] = Fraction(1 / wait.mean);
  figures.uncapped.mean = plus(figures.uncapped.mean, Exact(mean));
  figures.mean = plus(figures.mean, Exact(mean));
  figures.variance = plus(figures.variance, Exact(variance));
  if (figures.variance_bound) {
    *figures.variance_bound += to_double(variance);
  }
  if (figures.hit_chance) {
    figures.hit_chance = complement(complement(*figures.hit_chance) * Fraction(1 - (1 / wait.mean)));
  }
  figures.buckets.clear();
  figures.distribution = {};
  figures.wins = {};
  figures.win_sizes.reset();
  figures.largest_round.reset();
}

// `state_at` gives the figures of each of `count` states, whose worth rises with their number.
template <class StateAt>
CarriedFigures list_carried_states(std::uint64_t count, Credits cost, StateAt state_at) {
  constexpr std::uint64_t rows = 20;
  std::set<std::uint64_t> shown{count - 1};
  for (std::uint64_t row = 0; row < rows; ++row) {
    shown.insert(row * count / rows);
  }
  std::uint64_t low = 0;
  for (std::uint64_t high = count; low < high;) {
    const std::uint64_t middle = std::midpoint(low, high);
    if (state_at(middle).mean_win < static_cast<double>(cost)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  CarriedFigures figures;
  if (low < count) {
    shown.insert(low);
    figures.break_even = state_at(low).value;
  }
  std::ranges::transform(shown, std::back_inserter(figures.states), state_at);
  return figures;
}

CarriedFigures jackpot_states(const GrowingJackpot& jackpot, double others, Credits cost) {
  CarriedFigures figures = list_carried_states(jackpot.most_rounds(), cost, [&](std::uint64_t age) {
    const JackpotWait wait(jackpot, age);
    return CarriedFigures::State{.value = jackpot.size_after(age),
                                 .next_win = others + to_double(wait.at_once * jackpot.size_after(age + 1)),
                                 .rounds_to_reset = to_double(wait.mean),
                                 .mean_win = others + to_double(jackpot.step + (jackpot.size_after(age) / wait.mean))};
  });
  figures.jackpot = jackpot.place;
  return figures;
}

std::optional<CarriedFigures> meter_states(const SolvedBet& solved, const MeterChances& meter, double mean) {
  const CarriedMeter& rules = solved.bet.paid_spin.carried_meter;
  const std::map<AwardSize, Fraction> one_fill{{award_of(solved.machine, rules), 1}};
  Known prize = Exact(0);
  for (const auto& [award, play] : solve_plays(solved.machine, solved.bet, one_fill, solved.spins).plays) {
    add_product(prize, play.times, play.means.credits);
  }
  if (!prize) {
    return std::nullopt;
  }
  const double worth = prize->value;
  const auto rounds_from = [&](std::uint64_t count) {
    return to_double(ratio(meter.rounds_to_rise[rules.at - count], meter.scale));
  };
  const double others = mean - (worth / rounds_from(0));
  return list_carried_states(rules.at, solved.bet.cost, [&](std::uint64_t count) {
    const auto enough = std::span(meter.counts).subspan(std::min<std::size_t>(rules.at - count, meter.counts.size()));
    return CarriedFigures::State{
        .value = count,
        .next_win = others + (worth * to_double(std::accumulate(enough.begin(), enough.end(), Fraction()))),
        .rounds_to_reset = rounds_from(count),
        .mean_win = others + (worth / rounds_from(count))};
  });
}

}  // namespace

void add_carried_figures(const SolvedBet& solved, SolveOptions::Level level, BetFigures& figures) {
  const std::vector<GrowingJackpot> growing = growing_jackpots(solved.machine, solved.bet);
  if (!growing.empty() && !figures.buckets.empty()) {
    figures.notes.push_back(
        "There is no exact win distribution, since a growing jackpot has too many sizes. It is estimated by " +
        command_words("run") + ".");
  }
  std::ranges::for_each(growing, [&](const GrowingJackpot& jackpot) { add_growing_jackpot(jackpot, figures); });
  const MeterChances* meter = nullptr;
  if (solved.bet.has_meter()) {
    const std::optional<MeterChances>& found = solved.spins.meter(solved.bet.paid_spin);
    meter = found ? &*found : nullptr;
    if (!found && figures.uncapped.paid_symbols) {
      figures.notes.insert(
          figures.notes.begin(),
          "The meter is not solved: that needs the chances of its counts, and an 'at' of up to a few thousand.");
    }
  }
  if (!figures.uncapped.mean || level != SolveOptions::Level::distribution) {
    return;
  }
  const double mean = figures.uncapped.mean->value;
  if (std::optional<CarriedFigures> states = meter != nullptr ? meter_states(solved, *meter, mean) : std::nullopt) {
    figures.carried.push_back(std::move(*states));
  }
  const double after_cap = figures.mean ? figures.mean->value : mean;
  for (std::size_t place = 0; place < growing.size(); ++place) {
    figures.carried.push_back(
        jackpot_states(growing[place], after_cap - to_double(figures.growing_credits[place]), solved.bet.cost));
  }
}

}  // namespace longrun::slot
