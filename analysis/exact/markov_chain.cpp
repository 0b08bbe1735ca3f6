#include "analysis/exact/markov_chain.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>
#include <stdexcept>
#include <utility>

#include "analysis/exact/elimination.hpp"
#include "engine/support/lists.hpp"

namespace longrun {
namespace {

using Component = std::vector<std::size_t>;

bool goes_on(const MarkovChain::Move& move) { return !move.ends && move.probability > 0; }

// In this order a move goes back only if it closes a loop, so elimination adds no terms outside loops.
std::vector<std::size_t> reverse_postorder(const MarkovChain& chain) {
  std::vector<std::size_t> order;
  std::vector<bool> is_seen(chain.moves.size());
  is_seen.front() = true;
  for (std::vector<std::pair<std::size_t, std::size_t>> open{{0, 0}}; !open.empty();) {
    auto& [state, moves_taken] = open.back();
    if (moves_taken == chain.moves[state].size()) {
      order.push_back(state);
      open.pop_back();
    } else if (const MarkovChain::Move& move = chain.moves[state][moves_taken++];
               goes_on(move) && !is_seen[move.target]) {
      is_seen[move.target] = true;
      open.emplace_back(move.target, 0);
    }
  }
  std::ranges::reverse(order);
  return order;
}

// Kosaraju's strongly connected components. None has a move into an earlier one, and the first begins with state 0.
std::vector<Component> components_in_order(const MarkovChain& chain) {
  const std::vector<std::size_t> order = reverse_postorder(chain);
  Neighbours sources(chain.moves.size());
  for (const std::size_t state : order) {
    for (const MarkovChain::Move& move : chain.moves[state]) {
      if (goes_on(move)) {
        sources[move.target].push_back(static_cast<std::uint32_t>(state));
      }
    }
  }
  std::vector<Component> components;
  std::vector<std::size_t> component_of(chain.moves.size());
  std::vector<bool> is_marked(chain.moves.size());
  for (const std::size_t root : order) {
    if (!is_marked[root]) {
      for (const std::uint32_t state : mark_from(static_cast<std::uint32_t>(root), sources, is_marked)) {
        component_of[state] = components.size();
      }
      components.emplace_back();
    }
    components[component_of[root]].push_back(root);
  }
  return components;
}

// Arithmetic for `eliminate` that counts its work.
struct FractionArithmetic {
  std::uint64_t max_work = UINT64_MAX;
  std::uint64_t work = 0;

  // Most of the time goes on greatest common divisors, whose cost grows faster than their length.
  void add_product(Fraction& sum, const Fraction& factor, const Fraction& other) {
    sum += factor * other;
    const auto limbs = static_cast<double>(mpz_size(sum.get_den_mpz_t()) + mpz_size(sum.get_num_mpz_t()));
    work += static_cast<std::uint64_t>(60 + (20 * limbs * std::sqrt(limbs)));
  }
  static void multiply(Fraction& number, const Fraction& factor) { number *= factor; }
  static std::optional<Fraction> geometric_sum(const Fraction& share) {
    return share < 1 ? std::optional<Fraction>(1 / (1 - share)) : std::nullopt;
  }
  [[nodiscard]] bool is_spent() const { return work > max_work; }
};

// The visits to `states` that follow from the `arrivals` in each, which may be fewer. `place_of` finds a state among
// them, if it is there.
template <class PlaceOf>
std::vector<Fraction> visits_within(const MarkovChain& chain, const std::vector<std::size_t>& states,
                                    const PlaceOf& place_of, const std::vector<Integer>& arrivals,
                                    FractionArithmetic& arithmetic) {
  std::vector<Equation<Fraction>> equations(states.size());
  for (std::size_t place = 0; place < states.size(); ++place) {
    equations[place].constant = place < arrivals.size() ? arrivals[place] : Integer();
    for (const MarkovChain::Move& move : chain.moves[states[place]]) {
      if (const std::optional<std::size_t> target = goes_on(move) ? place_of(move.target) : std::nullopt) {
        equations[*target].multiples[place] += move.probability;
      }
    }
  }
  if (eliminate(equations, arithmetic)) {
    throw std::invalid_argument("the chain can go on for ever");
  }
  return mapped(equations, [](Equation<Fraction>& solved) { return std::move(solved.constant); });
}

// These fractions share a denominator, and are not in lowest terms. A chain's fractions can run to many thousands of
// digits, and reducing each sum and product would then take nearly all the time.
struct ScaledVector {
  std::vector<Integer> numerators;
  Integer denominator = 1;

  /// The `parts`, which have short denominators, each divided by `divisor`.
  static ScaledVector of(const std::vector<Fraction>& parts, const Integer& divisor) {
    Integer common = 1;
    for (const Fraction& part : parts) {
      common = lcm(common, part.get_den());
    }
    ScaledVector scaled{.denominator = common * divisor};
    for (const Fraction& part : parts) {
      scaled.numerators.emplace_back(part.get_num() * (common / part.get_den()));
    }
    return scaled;
  }

  [[nodiscard]] ScaledVector total() const {
    return {.numerators = {std::accumulate(numerators.begin(), numerators.end(), Integer())},
            .denominator = denominator};
  }
};

// Adding in pairs keeps most of the sums short. There must be at least one term, and all must have one size.
ScaledVector sum_in_pairs(std::span<const ScaledVector> terms) {
  if (terms.size() == 1) {
    return terms.front();
  }
  ScaledVector sum = sum_in_pairs(terms.first(terms.size() / 2));
  const ScaledVector other = sum_in_pairs(terms.subspan(terms.size() / 2));
  const Integer shared = gcd(sum.denominator, other.denominator);
  const Integer scale = other.denominator / shared;
  const Integer other_scale = sum.denominator / shared;
  for (std::size_t i = 0; i < sum.numerators.size(); ++i) {
    sum.numerators[i] = (sum.numerators[i] * scale) + (other.numerators[i] * other_scale);
  }
  sum.denominator *= scale;
  return sum;
}

Fraction reduced_total(const std::vector<ScaledVector>& terms) {
  if (terms.empty()) {
    return 0;
  }
  const ScaledVector sum = sum_in_pairs(terms);
  return ratio(sum.numerators.front(), sum.denominator);
}

// Solving one component at a time lets its states share a denominator.
class ChainSolver {
 public:
  /// The terms that add up to the arrivals in each component's states.
  using Arrivals = std::vector<std::vector<ScaledVector>>;

  explicit ChainSolver(const MarkovChain& chain)
      : chain_(chain), components_(components_in_order(chain)), places_(chain.moves.size()) {
    for (std::size_t component = 0; component < components_.size(); ++component) {
      for (std::size_t row = 0; row < components_[component].size(); ++row) {
        places_[components_[component][row]] = {.component = component, .row = row};
      }
    }
  }

  [[nodiscard]] Arrivals start() const {
    std::vector<Integer> first(components_.front().size());
    first.front() = 1;
    Arrivals arrivals(components_.size());
    arrivals.front() = {{.numerators = first}};
    return arrivals;
  }

  /// `arrivals` times the fundamental matrix, by component.
  [[nodiscard]] std::vector<ScaledVector> expected_visits(Arrivals arrivals) const {
    std::vector<ScaledVector> visits;
    for (std::size_t component = 0; component < components_.size(); ++component) {
      const ScaledVector& here =
          visits.emplace_back(solve_component(component, sum_in_pairs(std::exchange(arrivals[component], {}))));
      std::map<std::size_t, std::vector<Fraction>> onward;
      for_each_move(component, [&](std::size_t row, const MarkovChain::Move& move) {
        if (!move.ends && places_[move.target].component != component) {
          const Place to = places_[move.target];
          onward[to.component].resize(components_[to.component].size());
          onward[to.component][to.row] += here.numerators[row] * move.probability;
        }
      });
      for (const auto& [target, parts] : onward) {
        arrivals[target].push_back(ScaledVector::of(parts, here.denominator));
      }
    }
    return visits;
  }

  [[nodiscard]] std::vector<Fraction> end_probabilities(const std::vector<ScaledVector>& visits) const {
    std::vector<std::vector<ScaledVector>> terms(chain_.end_count);
    for (std::size_t component = 0; component < components_.size(); ++component) {
      std::map<std::size_t, Fraction> ended;
      for_each_move(component, [&](std::size_t row, const MarkovChain::Move& move) {
        if (move.ends) {
          ended[move.target] += visits[component].numerators[row] * move.probability;
        }
      });
      for (const auto& [end, part] : ended) {
        terms[end].push_back(ScaledVector::of({part}, visits[component].denominator));
      }
    }
    return mapped(terms, reduced_total);
  }

  [[nodiscard]] std::vector<Fraction> by_state(const std::vector<ScaledVector>& visits) const {
    std::vector<Fraction> fractions(chain_.moves.size());
    for (std::size_t component = 0; component < components_.size(); ++component) {
      for (const std::size_t state : components_[component]) {
        fractions[state] = ratio(visits[component].numerators[places_[state].row], visits[component].denominator);
      }
    }
    return fractions;
  }

 private:
  struct Place {
    std::size_t component = 0;
    std::size_t row = 0;
  };

  template <class Visit>
  void for_each_move(std::size_t component, const Visit& visit) const {
    for (const std::size_t state : components_[component]) {
      for (const MarkovChain::Move& move : chain_.moves[state]) {
        if (move.probability > 0) {
          visit(places_[state].row, move);
        }
      }
    }
  }

  [[nodiscard]] ScaledVector solve_component(std::size_t component, const ScaledVector& arrivals) const {
    const auto row_of = [&](std::size_t state) {
      return places_[state].component == component ? std::optional(places_[state].row) : std::nullopt;
    };
    FractionArithmetic unlimited;
    return ScaledVector::of(visits_within(chain_, components_[component], row_of, arrivals.numerators, unlimited),
                            arrivals.denominator);
  }

  const MarkovChain& chain_;
  std::vector<Component> components_;
  std::vector<Place> places_;
};

Fraction total_visits(const std::vector<ScaledVector>& visits) {
  return reduced_total(mapped(visits, &ScaledVector::total));
}

}  // namespace

LinksOf links_in(const MarkovChain& chain) {
  return [&chain, links = std::vector<ChainLink>()](std::uint32_t state) mutable {
    links.clear();
    for (const auto& [target, ends, chance] : chain.moves[state]) {
      links.push_back({.target = static_cast<std::uint32_t>(target), .ends = ends, .probability = to_double(chance)});
    }
    return std::span<const ChainLink>(links);
  };
}

ChainSolution solve_chain(const MarkovChain& chain, ChainDetail detail) {
  const ChainSolver solver(chain);
  const std::vector<ScaledVector> visits = solver.expected_visits(solver.start());
  ChainSolution solution{.end_probabilities = solver.end_probabilities(visits), .mean_steps = total_visits(visits)};
  if (detail.visits) {
    solution.visits = solver.by_state(visits);
  }
  if (detail.steps_variance) {
    // Starting afresh from every visit counts T + (T - 1) + ... + 1 steps, which gives the second moment of T.
    ChainSolver::Arrivals afresh =
        mapped(visits, [](const ScaledVector& here) { return std::vector<ScaledVector>(1, here); });
    const Fraction triangle = total_visits(solver.expected_visits(std::move(afresh)));
    solution.steps_variance = 2 * triangle - solution.mean_steps * (solution.mean_steps + 1);
  }
  return solution;
}

std::optional<std::vector<Fraction>> mean_visits(const MarkovChain& chain, std::uint64_t max_work) {
  const std::vector<std::size_t> order = reverse_postorder(chain);
  std::vector<std::optional<std::size_t>> places(chain.moves.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    places[order[place]] = place;
  }
  FractionArithmetic arithmetic{.max_work = max_work};
  std::vector<Fraction> in_order =
      visits_within(chain, order, [&](std::size_t state) { return places[state]; }, {Integer(1)}, arithmetic);
  if (arithmetic.is_spent()) {
    return std::nullopt;
  }
  std::vector<Fraction> visits(chain.moves.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    visits[order[place]] = std::move(in_order[place]);
  }
  return visits;
}

std::vector<Fraction> end_chances(const MarkovChain& chain, const std::vector<Fraction>& visits) {
  std::vector<Fraction> chances(chain.end_count);
  for (std::size_t state = 0; state < visits.size(); ++state) {
    for (const MarkovChain::Move& move : chain.moves[state]) {
      if (move.ends) {
        chances[move.target] += visits[state] * move.probability;
      }
    }
  }
  return chances;
}

Distribution steps_distribution(const MarkovChain& chain) {
  constexpr double negligible = 1e-30;
  constexpr std::size_t max_steps = 100'000;
  std::vector<double> here(chain.moves.size());
  here.front() = 1;
  Distribution distribution{.step = 1};
  while (std::accumulate(here.begin(), here.end(), 0.0) > negligible) {
    if (distribution.point_masses.size() == max_steps) {
      return {};
    }
    PointMass ended{.value = static_cast<double>(distribution.point_masses.size() + 1)};
    std::vector<double> next(here.size());
    for (std::size_t state = 0; state < here.size(); ++state) {
      for (const MarkovChain::Move& move : chain.moves[state]) {
        (move.ends ? ended.probability : next[move.target]) += here[state] * move.probability.get_d();
      }
    }
    distribution.point_masses.push_back(ended);
    here = std::move(next);
  }
  return distribution;
}

}  // namespace longrun
