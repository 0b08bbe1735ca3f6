#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "longrun/analysis/exact.hpp"

namespace longrun::script {

/// Every path of draws through a script's calls, so that it can be played and solved without Lua. Equal states are one,
/// and so are draws after which the same things happen.
struct PathGraph {
  /// A place in `nodes`, or with `leaf_bit` a place in `leaves`.
  using Target = std::uint32_t;
  static constexpr Target leaf_bit = 1U << 31U;
  static constexpr std::uint32_t none = UINT32_MAX;

  /// One draw, with a child for each possible value. A node comes after all its children.
  struct Node {
    std::uint32_t range = 0;
    std::uint32_t first_child = 0;
    std::uint32_t child_count = 0;
    /// Where the running sums of its weights start in `weight_sums`, or `none` if each weight is 1.
    std::uint32_t first_sum = none;
  };

  /// How a call ends.
  struct Leaf {
    /// What it came to, in the recorder's own numbering.
    std::uint32_t result = 0;
    /// The state of the next call, or `none` if this is the last.
    std::uint32_t next = none;

    auto operator<=>(const Leaf&) const = default;
  };

  struct Move {
    Leaf leaf;
    Fraction chance;
  };

  /// For each state. The first call has state 0.
  std::vector<Target> roots;
  std::vector<Node> nodes;
  std::vector<Target> children;
  std::vector<std::uint32_t> weight_sums;
  std::vector<Leaf> leaves;

  [[nodiscard]] Target child(const Node& node, std::uint32_t draw) const {
    if (node.first_sum == none) {
      return children[node.first_child + draw];
    }
    const auto sums = weight_sums.begin() + node.first_sum;
    return children[node.first_child +
                    static_cast<std::uint32_t>(std::upper_bound(sums, sums + node.child_count, draw) - sums)];
  }

  /// Plays one call, on the same draws as the script takes.
  template <class AnyDraws>
  Leaf follow(std::uint32_t state, AnyDraws& draws) const {
    Target target = roots[state];
    while (target < leaf_bit) {
      target = child(nodes[target], draws.below(nodes[target].range));
    }
    return leaves[target - leaf_bit];
  }

  /// The ways for a call in this state to end.
  [[nodiscard]] std::vector<Move> moves(std::uint32_t state) const;
  /// The first state from which no draws lead to a last call.
  [[nodiscard]] std::optional<std::uint32_t> endless_state() const;
};

}  // namespace longrun::script
