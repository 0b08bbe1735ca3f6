#include "games/script/policy.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <stdexcept>

#include "analysis/exact/elimination.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

// An option must be better by this share of the values to replace another, so that rounding never breaks a tie.
constexpr double policy_tolerance = 1e-12;

struct PolicyArithmetic {
  void add_product(double& sum, double a, double b) {
    sum += a * b;
    ++work;
  }
  static void multiply(double& number, double factor) { number *= factor; }
  static std::optional<double> geometric_sum(double ratio) {
    return ratio < 1 - policy_tolerance ? std::optional(1 / (1 - ratio)) : std::nullopt;
  }
  [[nodiscard]] bool is_spent() const { return work > 100'000'000; }

  std::uint64_t work = 0;
};

// This is policy iteration. It starts from a policy that ends, and a change that is a strict gain keeps it so, unless a
// loop gains without limit. Each pass works backward through the states, so a graph with no loops takes few of them.
class PolicySolver {
 public:
  PolicySolver(const PathGraph& graph, std::span<const double> rewards, Aim aim)
      : graph_(graph),
        rewards_(rewards),
        aim_(aim),
        endings_(graph.endings(aim == Aim::rule)),
        of_state_(graph.roots.size(), NAN) {
    policy_ = {.options = endings_.options,
               .values = std::vector<double>(graph.nodes.size() + graph.leaves.size(), NAN)};
  }

  std::optional<Policy> solve(std::string& obstacle, const std::stop_token& stop) {
    obstacle = is_sure(0) ? "" : "it may never end";
    while (obstacle.empty() && evaluate(obstacle)) {
      has_changed_ = false;
      is_done_.assign(graph_.nodes.size(), false);
      for (std::size_t state = of_state_.size(); state-- > 0;) {
        of_state_[state] = is_sure(state) ? improve(graph_.roots[state]) : NAN;
      }
      if (!has_changed_) {
        return std::move(policy_);
      }
      obstacle = stop.stop_requested() ? "the solving of its choices was interrupted" : "";
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_sure(std::size_t state) const { return endings_.is_sure[graph_.nodes.size() + state]; }

  bool evaluate(std::string& obstacle) {
    std::vector<Equation<double>> equations(of_state_.size());
    for (std::uint32_t state = 0; state < equations.size(); ++state) {
      if (!is_sure(state)) {
        continue;
      }
      for (const auto& [place, chance] : graph_.leaf_chances<double>(state, policy_.options)) {
        const PathGraph::Leaf& leaf = graph_.leaves[place];
        arithmetic_.add_product(equations[state].constant, chance, rewards_[leaf.result]);
        if (leaf.next != PathGraph::none) {
          equations[state].multiples[leaf.next] += chance;
        }
      }
    }
    if (eliminate(equations, arithmetic_)) {
      obstacle = "it can go round a loop for as long as the player likes, with no limit to what that adds";
    } else if (arithmetic_.is_spent()) {
      obstacle = "its states lead back to each other in too many ways";
    }
    for (std::size_t state = 0; state < equations.size(); ++state) {
      of_state_[state] = is_sure(state) ? equations[state].constant : NAN;
    }
    return obstacle.empty();
  }

  double improve(PathGraph::Target target) {
    if (target >= PathGraph::leaf_bit) {
      const PathGraph::Leaf& leaf = graph_.leaves[target - PathGraph::leaf_bit];
      return policy_.values[graph_.nodes.size() + (target - PathGraph::leaf_bit)] =
                 rewards_[leaf.result] + (leaf.next == PathGraph::none ? 0 : of_state_[leaf.next]);
    }
    if (!is_done_[target] && endings_.is_sure[target]) {
      is_done_[target] = true;
      const PathGraph::Node& node = graph_.nodes[target];
      policy_.values[target] = node.choice == PathGraph::none ? mean_of(node) : choose(node, policy_.options[target]);
    }
    return policy_.values[target];
  }

  double mean_of(const PathGraph::Node& node) {
    double sum = 0;
    for (std::size_t place = 0; place < node.child_count; ++place) {
      sum += improve(graph_.children_of(node)[place]) * graph_.weight_of(node, place);
    }
    return sum / node.range;
  }

  double choose(const PathGraph::Node& node, std::uint32_t& taken) {
    double kept = improve(graph_.children_of(node)[taken]);
    if (aim_ == Aim::rule && graph_.choices[node.choice].rule) {
      return kept;
    }
    for (std::uint32_t option = 0; option < node.child_count; ++option) {
      const double value = improve(graph_.children_of(node)[option]);
      if ((aim_ == Aim::worst ? kept - value : value - kept) > policy_tolerance * (1 + std::abs(kept))) {
        kept = value;
        taken = option;
        has_changed_ = true;
      }
    }
    return kept;
  }

  const PathGraph& graph_;
  std::span<const double> rewards_;
  Aim aim_;
  PathGraph::Endings endings_;
  std::vector<double> of_state_;
  Policy policy_;
  PolicyArithmetic arithmetic_;
  std::vector<bool> is_done_;
  bool has_changed_ = false;
};

class PolicyUnfolder {
 public:
  PolicyUnfolder(const PathGraph& graph, std::span<const std::uint32_t> options, const Relabel& relabel)
      : graph_(graph), options_(options), relabel_(relabel) {}

  std::optional<PathGraph> unfold() {
    constexpr std::size_t max_states = 200'000;
    constexpr std::size_t max_children = 8'000'000;
    number_of({0, 0});
    while (made_.roots.size() < states_.size()) {
      const auto [state, memory] = states_[made_.roots.size()];
      made_.roots.push_back(copy({graph_.roots[state], memory}));
      if (is_given_up_ || states_.size() > max_states || made_.children.size() > max_children) {
        return std::nullopt;
      }
    }
    return std::move(made_);
  }

 private:
  // This is a state or a target, with what is remembered there.
  using Place = std::pair<std::uint32_t, std::uint64_t>;

  std::uint32_t number_of(const Place& state) {
    const auto [found, is_new] = state_numbers_.try_emplace(state, states_.size());
    if (is_new) {
      states_.push_back(state);
    }
    return found->second;
  }

  PathGraph::Target copy(const Place& place) {
    if (const auto found = copies_.find(place); found != copies_.end()) {
      return found->second;
    }
    const auto [target, memory] = place;
    if (target >= PathGraph::leaf_bit) {
      const PathGraph::Leaf& leaf = graph_.leaves[target - PathGraph::leaf_bit];
      const std::optional<Relabelled> given = relabel_(leaf, memory);
      is_given_up_ = is_given_up_ || !given;
      const auto [result, kept] = given.value_or(Relabelled());
      made_.leaves.push_back(
          {.result = result, .next = leaf.next == PathGraph::none ? leaf.next : number_of({leaf.next, kept})});
      return copies_[place] = static_cast<std::uint32_t>(made_.leaves.size() - 1) | PathGraph::leaf_bit;
    }
    PathGraph::Node node = graph_.nodes[target];
    if (node.choice != PathGraph::none) {
      return copy({graph_.children_of(node)[options_[target]], memory});
    }
    std::vector<PathGraph::Target> children;
    for (const PathGraph::Target child : graph_.children_of(node)) {
      children.push_back(copy({child, memory}));
    }
    node.first_child = static_cast<std::uint32_t>(made_.children.size());
    made_.children.insert(made_.children.end(), children.begin(), children.end());
    made_.nodes.push_back(node);
    return copies_[place] = static_cast<std::uint32_t>(made_.nodes.size() - 1);
  }

  const PathGraph& graph_;
  std::span<const std::uint32_t> options_;
  const Relabel& relabel_;
  PathGraph made_{.weight_sums = graph_.weight_sums};
  std::vector<Place> states_;
  std::map<Place, std::uint32_t> state_numbers_;
  std::map<Place, PathGraph::Target> copies_;
  bool is_given_up_ = false;
};

}  // namespace

std::optional<Policy> solve_policy(const PathGraph& graph, std::span<const double> rewards, Aim aim,
                                   std::string& obstacle, const std::stop_token& stop) {
  return PolicySolver(graph, rewards, aim).solve(obstacle, stop);
}

std::optional<PathGraph> graph_under(const PathGraph& graph, std::span<const std::uint32_t> options,
                                     const Relabel& relabel) {
  return PolicyUnfolder(graph, options, relabel).unfold();
}

std::uint32_t GraphFollower::below(std::uint32_t range) {
  const PathGraph::Node& draw = graph_.nodes[node()];
  // A range of 0 marks where the round has no more choices, and the graph no longer has the script's own draws.
  if (draw.range == 0) {
    return last_draw_ = source_.below(range);
  }
  if (draw.range != range) {
    throw std::logic_error("a script has left its recorded paths");
  }
  last_draw_ = source_.below(range);
  at_ = graph_.child(draw, last_draw_);
  return last_draw_;
}

PathGraph::Target GraphFollower::node() {
  while (at_ >= PathGraph::leaf_bit) {
    at_ = graph_.roots.at(graph_.leaves[at_ - PathGraph::leaf_bit].next);
  }
  return at_;
}

RoundTrace::Choice GraphFollower::choice(const Policy& policy) {
  const PathGraph::Node& here = graph_.nodes[node()];
  RoundTrace::Choice found{.options = graph_.choices.at(here.choice).options, .advised = policy.options[node()]};
  for (const PathGraph::Target child : graph_.children_of(here)) {
    found.values.push_back(policy.value_of(child));
  }
  return found;
}

std::uint32_t GraphFollower::take(std::uint32_t option, const Policy& policy) {
  const PathGraph::Node& here = graph_.nodes[node()];
  at_ = graph_.children_of(here)[option];
  if (std::isnan(policy.value_of(at_))) {
    throw InputError(
        fmt::format("after {}, the round may never end", in_quotes(graph_.choices[here.choice].options[option])));
  }
  return option;
}

std::uint32_t option_by_rule(const Offer& offer, const std::string& obstacle) {
  if (!offer.rule) {
    throw InputError(fmt::format(
        R"(the best choice is not known, since {}; give this choice a rule, as in game:choose{{ "a", "b", rule = total < 17 and "a" or "b" }})",
        obstacle));
  }
  return *offer.rule;
}

}  // namespace longrun::script
