#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/exact/random_walk.hpp"
#include "engine/support/text.hpp"
#include "games/session/session_distribution.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr Money max_walk_win = Money{1} << 23U;

// A session's money moves by whole steps, so each amount that it can hold is `rest` more than a whole number of them.
struct MoneyLattice {
  Money step = 1;
  Money rest = 0;

  [[nodiscard]] Money money_at(std::size_t place) const { return (static_cast<Money>(place) * step) + rest; }
  [[nodiscard]] std::size_t place_reaching(Money amount) const {
    return static_cast<std::size_t>((amount - rest + step - 1) / step);
  }
};

std::vector<SessionEnd> ends_of_walk(const RandomWalk& walk, const WalkFigures& figures, const MoneyLattice& lattice,
                                     std::size_t lowest) {
  std::vector<SessionEnd> ends;
  for (std::size_t place = lowest; place < figures.ends.size(); ++place) {
    if (figures.ends[place] > 0) {
      const Ending otherwise = place >= walk.goal.value_or(SIZE_MAX) ? Ending::goal : Ending::out_of_rounds;
      ends.push_back({.ending = place < walk.cost ? Ending::ruin : otherwise,
                      .bankroll = lattice.money_at(place),
                      .probability = Exact::numeric(figures.ends[place])});
    }
  }
  return ends;
}

// By Wald's identities, it is the start less the mean loss of each round played, and a deviation from that.
ChainTotal final_bankroll_of_walk(const RandomWalk& walk, const ChainTotal& steps, const MoneyLattice& lattice) {
  const Exact step = Fraction(lattice.step);
  const Exact mean = Exact(Fraction(lattice.money_at(walk.start))) - (step * walk.mean_loss * steps.mean);
  const double steps_deviation = std::sqrt(std::fmax(0, steps.mean_square - std::pow(steps.mean.value, 2)));
  const double deviation =
      step.value * (std::sqrt(walk.variance * steps.mean.value) + (std::abs(walk.mean_loss.value) * steps_deviation));
  return {.mean = mean, .mean_square = (mean.value * mean.value) + (deviation * deviation)};
}

// Extra stakes vary, so the same identities give the mean and bound the deviation.
ChainTotal wagered_in_walk(const MachineTable& machine, Money stake, const ChainTotal& steps) {
  const std::vector<Measure>& measures = machine.experiment().model.measures;
  const auto stakes = std::ranges::find(measures, "mean_stake", &Measure::name);
  if (stakes == measures.end()) {
    return {.mean = steps.mean * Exact(Fraction(stake)),
            .mean_square = steps.mean_square * std::pow(static_cast<double>(stake), 2)};
  }
  const Exact bet = Fraction(stake / machine.stake_cost() * machine.money_parts());
  const Exact each = bet * stakes->mean.value_or(Exact());
  const Exact mean = each * steps.mean;
  const double deviation = (bet.value * std::sqrt(stakes->variance.value_or(Exact()).value * steps.mean.value)) +
                           (each.value * std::sqrt(std::fmax(0, steps.mean_square - std::pow(steps.mean.value, 2))));
  return {.mean = mean, .mean_square = (mean.value * mean.value) + (deviation * deviation)};
}

std::string flat_session_note(const SessionDistribution& distribution, const SessionTerms& terms) {
  const std::string method = "The exact values come from the game's exact wins, as a random walk";
  if (distribution.is_solved()) {
    return method + ".";
  }
  if (distribution.rounds) {
    return fmt::format("{}. For the exact chance of ending ahead, and the final bankroll's percentiles, give a {}.",
                       method, option_words("goal"));
  }
  if (distribution.survival.chances.empty() && !distribution.ruin) {
    return "Only the simulation is given: the bankroll can take too many values, in steps as fine as this game's pays.";
  }
  return fmt::format("{}, which was followed for {}. Other exact values need {}.", method,
                     counted(distribution.survival.chances.size(), "round"),
                     terms.goal ? "a nearer goal or a larger unit" : "sessions that end sooner");
}

}  // namespace

std::optional<Money> find_flat_stake(const MachineTable& machine, const Strategy& strategy, const SessionTerms& terms) {
  const std::unique_ptr<Decider> decider = strategy.make_decider(machine, terms);
  const auto stake_of = [](const Decision& decision) {
    const bool is_plain = decision.orders.size() == 1 && !decision.quits && !decision.read_bankroll;
    return is_plain ? decision.orders.front().amount : 0;
  };
  const std::string memory = decider->first_memory();
  const Decision first = decider->decide({.layout = Layout(), .bankroll = terms.bankroll, .memory = memory});
  const Money stake = stake_of(first);
  for (std::size_t result = 0; result < machine.results().size() && stake > 0; ++result) {
    Layout layout{.stakes = {{.amount = stake}}};
    const std::vector<Settlement> settled = machine.resolve(layout, result);
    try {
      const Decision next = decider->decide(
          {.layout = layout, .settled = settled, .last_result = result, .bankroll = stake, .memory = first.memory});
      if (stake_of(next) != stake || next.read_profit || next.memory != first.memory) {
        return std::nullopt;
      }
    } catch (const InputError&) {
      // The situation was made up, so a real one must show whether the strategy is at fault.
      return std::nullopt;
    }
  }
  return stake > 0 ? std::optional(stake) : std::nullopt;
}

void limit_flat_reach(SessionReach& reach, const MachineTable& machine, Money stake, const SessionTerms& terms) {
  reach.endings.erase(Ending::quit);
  if (terms.max_rounds) {
    const PayDistribution& pays = machine.distribution();
    const auto after = [&](Money pay) -> Integer {
      return terms.bankroll + (Integer(machine.net_on(stake, pay) - stake) * *terms.max_rounds);
    };
    if (const Integer least = after(std::min<Money>(0, pays.pays.front().amount)); least >= stake) {
      reach.least = std::max(reach.least, least.get_si());
      reach.endings.erase(Ending::ruin);
    }
    // A list of pays that has an error may lack the largest.
    if (const Integer most = std::max<Integer>(terms.bankroll, after(pays.pays.back().amount));
        pays.error_bound == 0 && most < reach.most) {
      reach.most = most.get_si();
    }
  } else {
    reach.endings.erase(Ending::out_of_rounds);
  }
  if (!terms.goal || reach.most < *terms.goal) {
    reach.endings.erase(Ending::goal);
  }
}

SessionDistribution solve_flat_session(const MachineTable& machine, Money stake, const SessionTerms& terms,
                                       const std::stop_token& stop) {
  const PayDistribution& pays = machine.distribution();
  Money grain = machine.stake_cost();
  for (const PayDistribution::Pay& pay : pays.pays) {
    grain = std::gcd(grain, pay.amount);
  }
  const Money cost = machine.stake_cost() / grain;
  const Money largest_win = pays.pays.back().amount / grain;
  if (std::max(cost, largest_win) > max_walk_win) {
    return {.note = flat_session_note({}, terms)};
  }
  const MoneyLattice lattice{.step = stake / cost, .rest = terms.bankroll % (stake / cost)};
  RandomWalk walk{.cost = static_cast<std::size_t>(cost),
                  .wins = std::vector<double>(static_cast<std::size_t>(largest_win) + 1),
                  .start = lattice.place_reaching(terms.bankroll),
                  .goal = terms.goal ? std::optional(lattice.place_reaching(*terms.goal)) : std::nullopt,
                  .max_steps = terms.max_rounds,
                  .mean_loss = Exact(Fraction(cost)) - (pays.mean * Exact(ratio(1, grain))),
                  .variance = pays.variance / std::pow(static_cast<double>(grain), 2),
                  .stop = stop};
  for (const auto& [pay, weight, unstaked] : pays.pays) {
    walk.wins[static_cast<std::size_t>(pay / grain)] +=
        weight / static_cast<double>(std::max<std::uint64_t>(pays.total_weight, 1));
  }
  WalkFigures figures = walk.goal ? solve_bounded_walk(walk) : solve_unbounded_walk(walk);

  // No round leaves less than the least pay. A list of pays that has an error may lack it.
  const Money least_pay = pays.error_bound == 0 ? pays.pays.front().amount / grain : 0;
  const std::size_t lowest = std::min(walk.start, static_cast<std::size_t>(least_pay));
  SessionDistribution distribution{.ends = ends_of_walk(walk, figures, lattice, lowest),
                                   .error_bound = figures.error_bound,
                                   .rounds = figures.steps,
                                   .survival = std::move(figures.survival),
                                   .stake = stake};
  if (terms.max_rounds && distribution.survival.chances.size() >= *terms.max_rounds) {
    distribution.survival.chances.resize(*terms.max_rounds);
    distribution.survival.is_complete = true;
  }
  if (figures.ruin) {
    distribution.ruin = terms.max_rounds ? Exact::numeric(*figures.ruin, figures.error_bound) : Exact(Fraction(1));
    if (!terms.max_rounds) {
      distribution.reach = {
          .endings = {Ending::ruin}, .least = lattice.money_at(lowest), .most = lattice.money_at(walk.cost - 1)};
    }
  }
  if (const std::optional<ChainTotal>& steps = figures.steps) {
    distribution.wagered = wagered_in_walk(machine, stake, *steps);
    distribution.final_bankroll = final_bankroll_of_walk(walk, *steps, lattice);
  }
  distribution.note = flat_session_note(distribution, terms);
  return distribution;
}

}  // namespace longrun
