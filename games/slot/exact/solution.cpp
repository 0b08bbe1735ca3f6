#include "games/slot/exact/solution.hpp"

#include <algorithm>
#include <cmath>

#include "games/slot/machine/classic.hpp"

namespace longrun::slot {
namespace {

ModeSolution count_hits(const ClassicSpin& mode) {
  ModeSolution solution{.mode = &mode, .cycle = cycle_of(mode), .scatter_counts = scatter_counts(mode)};
  if (!mode.pays_ways() && !mode.automaton) {
    return solution;
  }
  Hits hits = mode.pays_ways() ? ways_hits(mode) : line_hits(mode, *mode.automaton);
  for (std::size_t scatters = 0; scatters < solution.scatter_counts.size(); ++scatters) {
    hits[mode.scatter_win(scatters)] += solution.scatter_counts[scatters];
  }
  std::erase_if(hits, [](const auto& entry) { return entry.first.pay == 0 || entry.second == 0; });
  solution.hits = std::move(hits);
  return solution;
}

// Most free spins are the paid spin with a multiplier, and need not be solved again.
std::optional<SpinDistribution> free_distribution_of(const ClassicSpin& base, const ClassicSpin& free,
                                                     SpinDistribution paid, const std::stop_token& stop) {
  const bool retriggers = free.rules().triggers.in_use();
  Mode as_paid = free.rules();
  as_paid.multiplier = {};
  as_paid.triggers = retriggers ? as_paid.triggers : base.rules().triggers;
  if (as_paid != base.rules()) {
    return solve_spin(free, stop);
  }
  SpinDistribution distribution{.cycle = paid.cycle};
  for (WeightedResult& result : paid.results) {
    result.credits *= free.multiplier();
    result.award = retriggers ? result.award : 0;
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
  return spins_a_round * ratio(hit_count * combination.pay * mode->multiplier(), cycle);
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

Solution::Solution(const SlotGame& solved, const std::stop_token& stop, bool lists_wins)
    : game(solved), machine(solved.machine()), base(count_hits(*game.classic_paid())) {
  base.distribution = solve_spin(*base.mode, stop);
  if (const ClassicSpin* spin = game.classic_free()) {
    free = count_hits(*spin);
    free->spins_a_round = mean_award(*base.mode) / (1 - mean_award(*spin));
    free->distribution =
        base.distribution ? free_distribution_of(*base.mode, *spin, *base.distribution, stop) : std::nullopt;
  }
  if (base.distribution && (!free || free->distribution)) {
    round = solve_round(machine, *base.distribution,
                        free ? free->distribution.value_or(SpinDistribution()) : SpinDistribution(), lists_wins);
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

std::optional<double> Solution::largest_round() const {
  if (!base.distribution || (free && !free->distribution)) {
    return std::nullopt;
  }
  const auto largest_of = [](const SpinDistribution& spin, double for_each_free_spin) {
    double largest = 0;
    for (const WeightedResult& result : spin.results) {
      largest = std::max(
          largest, static_cast<double>(result.credits) + (result.award > 0 ? result.award * for_each_free_spin : 0));
    }
    return largest;
  };
  // A retrigger is worth any amount, as long as free spins can win at all.
  const bool can_win = free && largest_of(*free->distribution, 0) > 0;
  return largest_of(*base.distribution, can_win ? largest_of(*free->distribution, INFINITY) : 0);
}

Fraction Solution::trigger_chance() const {
  Integer triggers;
  for (std::size_t scatters = 0; scatters < base.scatter_counts.size(); ++scatters) {
    triggers += base.mode->award(scatters) > 0 ? base.scatter_counts[scatters] : 0;
  }
  return ratio(triggers, base.cycle);
}

}  // namespace longrun::slot
