#include "games/script/path_graph.hpp"

#include <functional>
#include <map>
#include <span>

namespace longrun::script {

std::vector<PathGraph::Move> PathGraph::moves(std::uint32_t state) const {
  // With `leaf_bit` flipped, nodes sort above leaves, and each above its children.
  std::map<Target, Fraction, std::greater<>> reached{{roots[state] ^ leaf_bit, 1}};
  while (reached.begin()->first >= leaf_bit) {
    const auto parent = reached.extract(reached.begin());
    const Node& node = nodes[parent.key() ^ leaf_bit];
    std::map<Target, std::uint32_t> weights;
    for (std::uint32_t place = 0, before = 0; place < node.child_count; ++place) {
      const std::uint32_t sum = node.first_sum == none ? place + 1 : weight_sums[node.first_sum + place];
      weights[children[node.first_child + place]] += sum - before;
      before = sum;
    }
    for (const auto& [target, weight] : weights) {
      reached[target ^ leaf_bit] += parent.mapped() * ratio(weight, node.range);
    }
  }
  std::vector<Move> found;
  found.reserve(reached.size());
  for (auto& [place, chance] : reached) {
    found.push_back({.leaf = leaves[place], .chance = std::move(chance)});
  }
  return found;
}

std::optional<std::uint32_t> PathGraph::endless_state() const {
  // Nodes and states share one numbering here, and the last number stands for the end.
  const auto state_number = [&](std::size_t state) { return static_cast<std::uint32_t>(nodes.size() + state); };
  const std::uint32_t end = state_number(roots.size());
  const auto number_of = [&](Target target) {
    if (target < leaf_bit) {
      return target;
    }
    const std::uint32_t next = leaves[target - leaf_bit].next;
    return next == none ? end : state_number(next);
  };
  std::vector<std::vector<std::uint32_t>> parents(end + 1);
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    for (const Target target : std::span(children).subspan(nodes[node].first_child, nodes[node].child_count)) {
      parents[number_of(target)].push_back(node);
    }
  }
  for (std::size_t state = 0; state < roots.size(); ++state) {
    parents[number_of(roots[state])].push_back(state_number(state));
  }
  std::vector<bool> can_end(end + 1);
  for (std::vector<std::uint32_t> waiting{end}; !waiting.empty();) {
    const std::uint32_t number = waiting.back();
    waiting.pop_back();
    if (!can_end[number]) {
      can_end[number] = true;
      waiting.insert(waiting.end(), parents[number].begin(), parents[number].end());
    }
  }
  for (std::uint32_t state = 0; state < roots.size(); ++state) {
    if (!can_end[state_number(state)]) {
      return state;
    }
  }
  return std::nullopt;
}

}  // namespace longrun::script
