#include "analysis/exact/carried_chain.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "analysis/exact/markov_chain.hpp"
#include "analysis/exact/sparse_chain.hpp"
#include "engine/support/lists.hpp"

namespace longrun {
namespace {

std::vector<std::uint32_t> reached_from(std::uint32_t first, const Neighbours& neighbours) {
  std::vector<bool> is_marked(neighbours.size());
  return mark_from(first, neighbours, is_marked);
}

Neighbours neighbours_in(const CarriedChain& chain, bool backwards) {
  Neighbours neighbours(chain.moves.size());
  for (std::uint32_t state = 0; state < chain.moves.size(); ++state) {
    for (const CarriedChain::Move& move : chain.moves[state]) {
      neighbours[backwards ? move.next : state].push_back(backwards ? state : move.next);
    }
  }
  return neighbours;
}

std::vector<double> values_by_outcome(const Measure& measure, double less) {
  return mapped(measure.by_outcome, [&](const Fraction& value) { return to_double(value) - less; });
}

std::vector<double> means_of_next_round(const CarriedChain& chain, const std::vector<double>& values) {
  return mapped(chain.moves, [&](const std::vector<CarriedChain::Move>& moves) {
    return summed(moves, [&](const CarriedChain::Move& move) { return move.chance.get_d() * values[move.outcome]; });
  });
}

std::optional<std::vector<std::vector<double>>> totals_until(const CarriedChain& chain, std::uint32_t last,
                                                             std::vector<std::vector<double>> rewards) {
  std::vector<ChainLink> links;
  const auto links_of = [&](std::uint32_t state) {
    links.clear();
    for (const auto& [outcome, next, chance] : chain.moves[state]) {
      links.push_back({.target = next, .ends = next == last, .probability = to_double(chance)});
    }
    return std::span<const ChainLink>(links);
  };
  return sparse_totals(static_cast<std::uint32_t>(chain.moves.size()), links_of, std::move(rewards));
}

// One cycle from home to home, on the `states` that it can reach, of which home is the first.
MarkovChain cycle_through(const CarriedChain& chain, const std::vector<std::uint32_t>& states) {
  std::vector<std::size_t> places(chain.moves.size());
  for (std::size_t place = 0; place < states.size(); ++place) {
    places[states[place]] = place;
  }
  MarkovChain cycle{.end_count = 1};
  for (const std::uint32_t state : states) {
    std::map<std::size_t, Fraction> chances;
    std::ranges::for_each(chain.moves[state], [&](const auto& move) { chances[places[move.next]] += move.chance; });
    std::vector<MarkovChain::Move>& moves = cycle.moves.emplace_back();
    for (const auto& [target, chance] : chances) {
      moves.push_back({.target = target, .ends = target == 0, .probability = chance});
    }
  }
  return cycle;
}

}  // namespace

std::optional<std::uint32_t> home_state(const CarriedChain& chain) {
  // A state that leads to no earlier start of a backward search is in a part of the chain that is never left.
  const Neighbours sources = neighbours_in(chain, true);
  std::vector<bool> is_marked(sources.size());
  std::uint32_t kept_to = 0;
  for (std::uint32_t state = 0; state < sources.size(); ++state) {
    if (!is_marked[state]) {
      mark_from(state, sources, is_marked);
      kept_to = state;
    }
  }
  return reached_from(kept_to, sources).size() == sources.size() ? std::optional(kept_to) : std::nullopt;
}

std::optional<LongRun> solve_long_run(const CarriedChain& chain, std::uint32_t home) {
  constexpr std::uint64_t max_fraction_work = 50'000'000;
  const std::vector<std::uint32_t> states = reached_from(home, neighbours_in(chain, false));
  const MarkovChain cycle = cycle_through(chain, states);
  LongRun long_run{.shares = std::vector<double>(chain.moves.size()),
                   .chances = std::vector<Fraction>(chain.outcome_count)};
  std::optional<std::vector<Fraction>> visits = mean_visits(cycle, max_fraction_work);
  if (!visits) {
    const std::optional<ChainVisits> found = sparse_visits(cycle.state_count(), links_in(cycle));
    if (!found) {
      return std::nullopt;
    }
    visits.emplace(found->visits.begin(), found->visits.end());
    long_run.error_bound = 2 * found->error_bound / std::accumulate(found->visits.begin(), found->visits.end(), 0.0);
  }
  const Fraction rounds = std::accumulate(visits->begin(), visits->end(), Fraction());
  for (std::size_t place = 0; place < states.size(); ++place) {
    long_run.shares[states[place]] = to_double((*visits)[place] / rounds);
    for (const CarriedChain::Move& move : chain.moves[states[place]]) {
      long_run.chances[move.outcome] += (*visits)[place] * move.chance;
    }
  }
  std::ranges::for_each(long_run.chances, [&](Fraction& chance) { chance /= rounds; });
  return long_run;
}

// Add to a round's excess over the mean what the change of state is worth to later rounds. Those sums have no
// correlation, so a long total has the sum of their variances.
void add_long_run_variances(const CarriedChain& chain, const LongRun& long_run, std::vector<Measure>& measures) {
  const auto likeliest =
      static_cast<std::uint32_t>(std::ranges::max_element(long_run.shares) - long_run.shares.begin());
  std::vector<std::vector<double>> excesses;
  std::vector<std::vector<double>> rewards;
  for (const Measure& measure : measures) {
    excesses.push_back(values_by_outcome(measure, measure.mean.value_or(Exact()).value));
    rewards.push_back(means_of_next_round(chain, excesses.back()));
  }
  const std::optional<std::vector<std::vector<double>>> worths = totals_until(chain, likeliest, std::move(rewards));
  for (std::size_t place = 0; worths && place < measures.size(); ++place) {
    const std::vector<double>& worth = (*worths)[place];
    double variance = 0;
    for (std::size_t state = 0; state < chain.moves.size(); ++state) {
      for (const auto& [outcome, next, chance] : chain.moves[state]) {
        variance += long_run.shares[state] * chance.get_d() *
                    std::pow(excesses[place][outcome] + worth[next] - worth[state], 2);
      }
    }
    measures[place].long_run_variance = variance;
  }
}

std::vector<StateWorth> state_worths(const CarriedChain& chain, std::uint32_t home, const Measure& measure) {
  const std::vector<double> next = means_of_next_round(chain, values_by_outcome(measure, 0));
  const auto totals = totals_until(chain, home, {std::vector(next.size(), 1.0), next});
  std::vector<StateWorth> worths;
  for (std::size_t state = 0; state < next.size(); ++state) {
    StateWorth& worth = worths.emplace_back(StateWorth{.next_round = next[state]});
    if (totals) {
      worth.rounds_to_home = totals->front()[state];
      worth.mean_to_home = totals->back()[state] / totals->front()[state];
    }
  }
  return worths;
}

}  // namespace longrun
