#include "analysis/exact/markov_chain.hpp"

#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>
#include <numeric>
#include <stdexcept>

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

// Tarjan's strongly connected components. Solving them one at a time keeps each matrix small.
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

// Solves (I - Q)^T visits = arrivals within one component.
FractionMatrix solve_component(const MarkovChain& chain, const Component& component,
                               const std::vector<Fraction>& arrivals) {
  const auto size = static_cast<Eigen::Index>(component.size());
  FractionMatrix system = FractionMatrix::Identity(size, size);
  FractionMatrix right_side(size, 1);
  for (Eigen::Index from = 0; from < size; ++from) {
    const std::size_t state = component[static_cast<std::size_t>(from)];
    right_side(from, 0) = arrivals[state];
    for (const MarkovChain::Move& move : chain.moves[state]) {
      if (const auto to = std::ranges::find(component, move.target); !move.ends && to != component.end()) {
        system(to - component.begin(), from) -= move.probability;
      }
    }
  }
  const Eigen::FullPivLU<FractionMatrix> factors(system);
  if (factors.nonzeroPivots() < size) {
    throw std::invalid_argument("the chain can go on for ever");
  }
  return factors.solve(right_side);
}

// `arrivals` times the fundamental matrix.
std::vector<Fraction> expected_visits(const MarkovChain& chain, const std::vector<Component>& components,
                                      std::vector<Fraction> arrivals) {
  std::vector<Fraction> visits(arrivals.size());
  for (const Component& component : components) {
    const FractionMatrix solved = solve_component(chain, component, arrivals);
    Eigen::Index row = 0;
    for (const std::size_t state : component) {
      visits[state] = solved(row++, 0);
      for (const MarkovChain::Move& move : chain.moves[state]) {
        if (!move.ends) {
          arrivals[move.target] += visits[state] * move.probability;
        }
      }
    }
  }
  return visits;
}

}  // namespace

ChainSolution solve_chain(const MarkovChain& chain) {
  const std::vector<Component> components = ComponentFinder(chain).in_order();
  std::vector<Fraction> start(chain.moves.size());
  start.front() = 1;
  const std::vector<Fraction> visits = expected_visits(chain, components, start);
  // Starting afresh from every visit counts T + (T - 1) + ... + 1 steps, which gives the second moment of T.
  const std::vector<Fraction> later_visits = expected_visits(chain, components, visits);

  ChainSolution solution{.end_probabilities = std::vector<Fraction>(chain.end_count), .visits = visits};
  Fraction triangle;
  for (std::size_t state = 0; state < visits.size(); ++state) {
    solution.mean_steps += visits[state];
    triangle += later_visits[state];
    for (const MarkovChain::Move& move : chain.moves[state]) {
      if (move.ends) {
        solution.end_probabilities[move.target] += visits[state] * move.probability;
      }
    }
  }
  solution.steps_variance = 2 * triangle - solution.mean_steps * (solution.mean_steps + 1);
  return solution;
}

Distribution steps_distribution(const MarkovChain& chain) {
  constexpr double negligible = 1e-30;
  constexpr std::size_t max_steps = 100'000;
  std::vector<double> here(chain.moves.size());
  here.front() = 1;
  Distribution distribution{.step = 1};
  while (std::accumulate(here.begin(), here.end(), 0.0) > negligible) {
    if (distribution.atoms.size() == max_steps) {
      return {};
    }
    PointMass ended{.value = static_cast<double>(distribution.atoms.size() + 1)};
    std::vector<double> next(here.size());
    for (std::size_t state = 0; state < here.size(); ++state) {
      for (const MarkovChain::Move& move : chain.moves[state]) {
        (move.ends ? ended.probability : next[move.target]) += here[state] * move.probability.get_d();
      }
    }
    distribution.atoms.push_back(ended);
    here = std::move(next);
  }
  return distribution;
}

}  // namespace longrun
