#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "games/script/choice.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::script {

/// Every path of draws through a script's calls, so that it can be played and solved without Lua. Equal states are one,
/// and so are draws after which the same things happen.
struct PathGraph {
  /// A place in `nodes`, or with `leaf_bit` a place in `leaves`.
  using Target = std::uint32_t;
  static constexpr Target leaf_bit = 1U << 31U;
  static constexpr std::uint32_t none = UINT32_MAX;

  /// One draw or choice, with a child for each possible value. A node comes after all its children.
  struct Node {
    std::uint32_t range = 0;
    std::uint32_t first_child = 0;
    std::uint32_t child_count = 0;
    /// Where the running sums of its weights start in `weight_sums`, or `none` if each weight is 1.
    std::uint32_t first_sum = none;
    /// A place in `choices`, or `none` for a draw.
    std::uint32_t choice = none;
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
  std::vector<Choice> choices;

  [[nodiscard]] std::span<const Target> children_of(const Node& node) const {
    return std::span(children).subspan(node.first_child, node.child_count);
  }
  [[nodiscard]] std::uint32_t weight_of(const Node& node, std::size_t child) const {
    return node.first_sum == none
               ? 1
               : weight_sums[node.first_sum + child] - (child > 0 ? weight_sums[node.first_sum + child - 1] : 0);
  }

  [[nodiscard]] Target child(const Node& node, std::uint32_t draw) const {
    if (node.first_sum == none) {
      return children[node.first_child + draw];
    }
    const auto sums = weight_sums.begin() + node.first_sum;
    return children[node.first_child +
                    static_cast<std::uint32_t>(std::upper_bound(sums, sums + node.child_count, draw) - sums)];
  }

  /// Plays one call of a graph with no choices, on the same draws as the script takes.
  template <class AnyDraws>
  Leaf follow(std::uint32_t state, AnyDraws& draws) const {
    Target target = roots[state];
    while (target < leaf_bit) {
      target = child(nodes[target], draws.below(nodes[target].range));
    }
    return leaves[target - leaf_bit];
  }

  /// The chance that a call in this state ends at each leaf, if each choice takes the option at its node's place.
  template <class Number>
  [[nodiscard]] std::map<Target, Number, std::greater<>> leaf_chances(std::uint32_t state,
                                                                      std::span<const std::uint32_t> options) const {
    // With `leaf_bit` flipped, nodes sort above leaves, and each above its children.
    std::map<Target, Number, std::greater<>> reached{{roots[state] ^ leaf_bit, 1}};
    while (reached.begin()->first >= leaf_bit) {
      const auto parent = reached.extract(reached.begin());
      const Node& node = nodes[parent.key() ^ leaf_bit];
      std::map<Target, std::uint32_t> weights;
      if (node.choice != none) {
        weights[children_of(node)[options[parent.key() ^ leaf_bit]]] = node.range;
      }
      for (std::uint32_t place = 0; node.choice == none && place < node.child_count; ++place) {
        weights[children[node.first_child + place]] += weight_of(node, place);
      }
      for (const auto& [target, weight] : weights) {
        reached[target ^ leaf_bit] += parent.mapped() * weight / node.range;
      }
    }
    return reached;
  }

  /// The ways for a call in this state to end, in a graph with no choices.
  [[nodiscard]] std::vector<Move> moves(std::uint32_t state) const;

  /// Where some way of choosing is sure to reach a last call.
  struct Endings {
    /// For each node, and then for each state.
    std::vector<bool> is_sure;
    /// For each node that is a choice, an option that is part of such a way.
    std::vector<std::uint32_t> options;
    /// The first state from which nothing leads to a last call.
    std::optional<std::uint32_t> endless_state;
  };
  /// With `by_rule`, a choice that has a rule may take no other option.
  [[nodiscard]] Endings endings(bool by_rule) const;
};

}  // namespace longrun::script
