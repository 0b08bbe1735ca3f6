#pragma once

// Solving a graph's choices. A policy turns the graph into one of draws alone, which is solved and played as any other.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "games/script/path_graph.hpp"
#include "longrun/engine/draws.hpp"
#include "longrun/games/narrator.hpp"

namespace longrun::script {

/// With `rule`, a choice takes the option of its rule, or else the best.
enum class Aim : std::uint8_t { best, worst, rule };

/// A way of choosing that is sure to end.
struct Policy {
  /// For each node that is a choice, the option taken.
  std::vector<std::uint32_t> options;
  /// The mean that is still to come from each node, and then from each leaf. It is NaN where play may never end.
  std::vector<double> values;

  [[nodiscard]] double value_of(PathGraph::Target target) const {
    return values[target < PathGraph::leaf_bit ? target : options.size() + (target - PathGraph::leaf_bit)];
  }
};

/// Finds the policy whose calls add up to the highest or the lowest mean of `rewards`, which has one for each `result`.
/// Otherwise `obstacle` says why not, as a clause about "it".
std::optional<Policy> solve_policy(const PathGraph& graph, std::span<const double> rewards, Aim aim,
                                   std::string& obstacle, const std::stop_token& stop = {});

/// The option that a script's rule takes. If it has none, this throws InputError, and gives `obstacle` as the reason
/// why the best is not known.
std::uint32_t option_by_rule(const Offer& offer, const std::string& obstacle);

/// A leaf's new `result`, and what the next call must remember besides its state.
struct Relabelled {
  std::uint32_t result = 0;
  std::uint64_t memory = 0;
};
/// Is given a leaf, and what its call remembered. It may give up.
using Relabel = std::function<std::optional<Relabelled>(const PathGraph::Leaf&, std::uint64_t memory)>;

/// The graph of the draws that play by these options reaches. Nothing if that is too large.
std::optional<PathGraph> graph_under(const PathGraph& graph, std::span<const std::uint32_t> options,
                                     const Relabel& relabel);

/// Passes on a round's draws, and keeps track of where in the graph they lead. Both must outlive it.
class GraphFollower final : public Draws {
 public:
  GraphFollower(const PathGraph& graph, Draws& source, std::uint32_t state = 0)
      : graph_(graph), source_(source), at_(graph.roots[state]) {}

  std::uint32_t below(std::uint32_t range) override;

  /// The node of the next draw or choice.
  PathGraph::Target node();
  /// Goes on from a choice, and gives the option back. Throws InputError if the policy finds no sure end after it.
  std::uint32_t take(std::uint32_t option, const Policy& policy);
  /// The choice that it has come to, with the policy's option and values.
  RoundTrace::Choice choice(const Policy& policy);
  /// Where the call has ended, if it has followed just one.
  [[nodiscard]] const PathGraph::Leaf& leaf() const { return graph_.leaves.at(at_ - PathGraph::leaf_bit); }
  [[nodiscard]] std::uint32_t last_draw() const { return last_draw_; }

 private:
  const PathGraph& graph_;
  Draws& source_;
  PathGraph::Target at_;
  std::uint32_t last_draw_ = 0;
};

}  // namespace longrun::script
