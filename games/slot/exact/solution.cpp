#include "games/slot/exact/solution.hpp"

#include "games/slot/rules/spin.hpp"

namespace longrun::slot {
namespace {

ModeSolution count_hits(const SlotGame& game, const Mode& mode) {
  const Machine& machine = game.machine();
  ModeSolution solution{.mode = &mode, .cycle = cycle_of(mode), .scatter_counts = scatter_counts(machine, mode)};
  const LineAutomaton* automaton = game.automaton(mode);
  if (!machine.pays_ways() && automaton == nullptr) {
    return solution;
  }
  Hits hits = machine.pays_ways() ? ways_hits(machine, mode) : line_hits(machine, mode, *automaton);
  for (std::size_t scatters = 0; scatters < solution.scatter_counts.size(); ++scatters) {
    hits[scatter_win(machine, mode, scatters)] += solution.scatter_counts[scatters];
  }
  std::erase_if(hits, [](const auto& entry) { return entry.first.pay == 0 || entry.second == 0; });
  solution.hits = std::move(hits);
  return solution;
}

std::optional<SpinDistribution> distribution_of(const SlotGame& game, const Mode& mode) {
  if (game.machine().pays_ways()) {
    return solve_spin(game.machine(), mode, *make_ways_stepper(mode));
  }
  const LineAutomaton* automaton = game.automaton(mode);
  return automaton == nullptr ? std::nullopt
                              : solve_spin(game.machine(), mode, *make_line_stepper(game.machine(), mode, *automaton));
}

// Most free spins are the paid spin with a multiplier, and need not be solved again.
std::optional<SpinDistribution> free_distribution_of(const SlotGame& game, const Mode& free, SpinDistribution paid) {
  const Mode& base = game.machine().base;
  if (free.reels != base.reels || free.pays != base.pays || free.wild != base.wild || free.scatter != base.scatter ||
      (!free.awards.empty() && free.awards != base.awards)) {
    return distribution_of(game, free);
  }
  SpinDistribution distribution{.cycle = paid.cycle};
  for (WeightedResult& result : paid.results) {
    result.credits *= free.multiplier;
    result.award = free.awards.empty() ? 0 : result.award;
    if (!distribution.results.empty() && distribution.results.back().credits == result.credits &&
        distribution.results.back().award == result.award) {
      distribution.results.back().weight += result.weight;
    } else {
      distribution.results.push_back(std::move(result));
    }
  }
  return distribution;
}

}  // namespace

Fraction ModeSolution::mean_win(const Combination& combination, const Integer& hit_count) const {
  return spins_a_round * ratio(hit_count * combination.pay * mode->multiplier, cycle);
}

std::optional<Fraction> ModeSolution::mean_win(std::optional<Combination::Kind> kind) const {
  if (!hits) {
    return std::nullopt;
  }
  Fraction total;
  for (const auto& [combination, hit_count] : *hits) {
    total += !kind || combination.kind == kind ? mean_win(combination, hit_count) : 0;
  }
  return total;
}

Solution::Solution(const SlotGame& solved)
    : game(solved), machine(solved.machine()), base(count_hits(game, machine.base)) {
  base.distribution = distribution_of(game, machine.base);
  if (machine.free) {
    free = count_hits(game, *machine.free);
    free->spins_a_round = mean_award(machine, machine.base) / (1 - mean_award(machine, *machine.free));
    free->distribution =
        base.distribution ? free_distribution_of(game, *machine.free, *base.distribution) : std::nullopt;
  }
  if (base.distribution && (!free || free->distribution)) {
    round = solve_round(machine, *base.distribution,
                        free ? free->distribution.value_or(SpinDistribution()) : SpinDistribution());
  }
}

std::optional<Fraction> Solution::mean_before_cap() const {
  const std::optional<Fraction> paid = base.mean_win();
  const std::optional<Fraction> bonus = free ? free->mean_win() : Fraction(0);
  return paid && bonus ? std::optional<Fraction>(*paid + *bonus) : std::nullopt;
}

std::optional<Exact> Solution::mean() const {
  if (round) {
    return round->mean;
  }
  const std::optional<Fraction> uncapped = mean_before_cap();
  return uncapped && !machine.is_capped() ? std::optional<Exact>(*uncapped) : std::nullopt;
}

Fraction Solution::trigger_chance() const {
  Integer triggers;
  for (std::size_t scatters = 0; scatters < base.scatter_counts.size(); ++scatters) {
    triggers += machine.base.award(scatters) > 0 ? base.scatter_counts[scatters] : 0;
  }
  return ratio(triggers, base.cycle);
}

}  // namespace longrun::slot
