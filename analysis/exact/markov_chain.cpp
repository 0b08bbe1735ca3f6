#include "analysis/exact/markov_chain.hpp"

#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>
#include <map>
#include <numeric>
#include <span>
#include <stdexcept>
#include <utility>

template <>
struct Eigen::NumTraits<mpq_class> : Eigen::GenericNumTraits<mpq_class> {
  using Real = mpq_class;
  using NonInteger = mpq_class;
  using Nested = mpq_class;
  // NOLINTBEGIN: Eigen asks for these names, in an enum.
  enum {
    IsInteger = 0,
    IsSigned = 1,
    IsComplex = 0,
    RequireInitialization = 1,
    ReadCost = 6,
    AddCost = 150,
    MulCost = 100
  };
  // NOLINTEND
  static Real epsilon() { return 0; }
  static Real dummy_precision() { return 0; }
  static int digits10() { return 0; }
};

namespace longrun {
namespace {

using FractionMatrix = Eigen::Matrix<Fraction, Eigen::Dynamic, Eigen::Dynamic>;
using Component = std::vector<std::size_t>;

// This finds Tarjan's strongly connected components. Solving them one at a time keeps each matrix small.
class ComponentFinder {
 public:
  explicit ComponentFinder(const MarkovChain& chain) : chain_(chain), order_(chain.moves.size(), unseen) {}

  /// No component has a move into an earlier one.
  std::vector<Component> in_order() {
    visit(0);
    std::ranges::reverse(components_);
    return components_;
  }

 private:
  static constexpr std::size_t unseen = 0;
  static constexpr std::size_t placed = SIZE_MAX;

  std::size_t visit(std::size_t state) {
    stack_.push_back(state);
    const std::size_t depth = order_[state] = stack_.size();
    std::size_t earliest = depth;
    for (const MarkovChain::Move& move : chain_.moves[state]) {
      if (!move.ends && move.probability > 0) {
        earliest = std::min(earliest, order_[move.target] == unseen ? visit(move.target) : order_[move.target]);
      }
    }
    if (earliest == depth) {
      Component& component = components_.emplace_back();
      for (; stack_.size() >= depth; stack_.pop_back()) {
        component.push_back(stack_.back());
        order_[stack_.back()] = placed;
      }
    }
    return earliest;
  }

  const MarkovChain& chain_;
  std::vector<std::size_t> order_;
  std::vector<std::size_t> stack_;
  std::vector<Component> components_;
};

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

class ChainSolver {
 public:
  /// The terms that add up to the arrivals in each component's states.
  using Arrivals = std::vector<std::vector<ScaledVector>>;

  explicit ChainSolver(const MarkovChain& chain)
      : chain_(chain), components_(ComponentFinder(chain).in_order()), places_(chain.moves.size()) {
    for (std::size_t component = 0; component < components_.size(); ++component) {
      for (std::size_t row = 0; row < components_[component].size(); ++row) {
        places_[components_[component][row]] = {.component = component, .row = row};
      }
    }
  }

  [[nodiscard]] Arrivals start() const {
    std::vector<Fraction> first(components_.front().size());
    first[places_.front().row] = 1;
    Arrivals arrivals(components_.size());
    arrivals.front() = {ScaledVector::of(first, 1)};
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
    std::vector<Fraction> probabilities;
    std::ranges::transform(terms, std::back_inserter(probabilities), reduced_total);
    return probabilities;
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

  // This solves (I - Q)^T visits = arrivals within one component.
  [[nodiscard]] ScaledVector solve_component(std::size_t component, const ScaledVector& arrivals) const {
    const auto size = static_cast<Eigen::Index>(components_[component].size());
    FractionMatrix system = FractionMatrix::Identity(size, size);
    for_each_move(component, [&](std::size_t row, const MarkovChain::Move& move) {
      if (!move.ends && places_[move.target].component == component) {
        system(static_cast<Eigen::Index>(places_[move.target].row), static_cast<Eigen::Index>(row)) -= move.probability;
      }
    });
    const Eigen::FullPivLU<FractionMatrix> factors(system);
    if (factors.nonzeroPivots() < size) {
      throw std::invalid_argument("the chain can go on for ever");
    }
    FractionMatrix right_side(size, 1);
    std::ranges::copy(arrivals.numerators, right_side.data());
    const FractionMatrix solved = factors.solve(right_side);
    return ScaledVector::of({solved.data(), solved.data() + size}, arrivals.denominator);
  }

  const MarkovChain& chain_;
  std::vector<Component> components_;
  std::vector<Place> places_;
};

Fraction total_visits(const std::vector<ScaledVector>& visits) {
  std::vector<ScaledVector> totals;
  std::ranges::transform(visits, std::back_inserter(totals), &ScaledVector::total);
  return reduced_total(totals);
}

}  // namespace

ChainSolution solve_chain(const MarkovChain& chain, ChainDetail detail) {
  const ChainSolver solver(chain);
  const std::vector<ScaledVector> visits = solver.expected_visits(solver.start());
  ChainSolution solution{.end_probabilities = solver.end_probabilities(visits), .mean_steps = total_visits(visits)};
  if (detail.visits) {
    solution.visits = solver.by_state(visits);
  }
  if (detail.steps_variance) {
    // Starting afresh from every visit counts T + (T - 1) + ... + 1 steps, which gives the second moment of T.
    ChainSolver::Arrivals afresh;
    std::ranges::transform(visits, std::back_inserter(afresh),
                           [](const ScaledVector& here) { return std::vector<ScaledVector>(1, here); });
    const Fraction triangle = total_visits(solver.expected_visits(std::move(afresh)));
    solution.steps_variance = 2 * triangle - solution.mean_steps * (solution.mean_steps + 1);
  }
  return solution;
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
