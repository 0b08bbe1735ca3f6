#include "games/script/path_graph.hpp"

#include <utility>

namespace longrun::script {
namespace {

// Nodes and states share one numbering here, and the last number stands for the end.
class EndingSearch {
 public:
  EndingSearch(const PathGraph& graph, bool by_rule)
      : graph_(graph), parents_(graph.nodes.size() + graph.roots.size() + 1) {
    for (std::uint32_t number = 0; number < graph.nodes.size(); ++number) {
      const PathGraph::Node& node = graph.nodes[number];
      const auto rule = by_rule && is_choice(number) ? graph.choices[node.choice].rule : std::nullopt;
      for (std::uint32_t place = 0; place < node.child_count; ++place) {
        if (rule.value_or(place) == place) {
          parents_[number_of(graph.children_of(node)[place])].emplace_back(number, place);
        }
      }
    }
    for (std::size_t state = 0; state < graph.roots.size(); ++state) {
      parents_[number_of(graph.roots[state])].emplace_back(graph.nodes.size() + state, 0);
    }
  }

  PathGraph::Endings search() {
    found_ = {.is_sure = std::vector(parents_.size(), true),
              .options = std::vector<std::uint32_t>(graph_.nodes.size())};
    std::vector<bool> can_end = reach_back();
    const auto states = can_end.begin() + std::ssize(graph_.nodes);
    if (const auto endless = std::find(states, can_end.end(), false); endless != can_end.end()) {
      found_.endless_state = static_cast<std::uint32_t>(endless - states);
    }
    for (; can_end != found_.is_sure; can_end = reach_back()) {
      rule_out(can_end);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_choice(std::size_t number) const {
    return number < graph_.nodes.size() && graph_.nodes[number].choice != PathGraph::none;
  }

  [[nodiscard]] std::size_t number_of(PathGraph::Target target) const {
    if (target < PathGraph::leaf_bit) {
      return target;
    }
    const std::uint32_t next = graph_.leaves[target - PathGraph::leaf_bit].next;
    return next == PathGraph::none ? parents_.size() - 1 : graph_.nodes.size() + next;
  }

  // Each choice gets an option that leads nearer to the end.
  std::vector<bool> reach_back() {
    std::vector<bool> can_end(parents_.size());
    can_end.back() = true;
    std::vector<std::size_t> reached{parents_.size() - 1};
    for (std::size_t done = 0; done < reached.size(); ++done) {
      for (const auto& [parent, option] : parents_[reached[done]]) {
        if (found_.is_sure[parent] && !can_end[parent]) {
          can_end[parent] = true;
          reached.push_back(parent);
          if (is_choice(parent)) {
            found_.options[parent] = option;
          }
        }
      }
    }
    return can_end;
  }

  // A draw that may lead to a trap is one too.
  void rule_out(const std::vector<bool>& can_end) {
    std::vector<std::size_t> traps;
    for (std::size_t number = 0; number < can_end.size(); ++number) {
      traps.resize(traps.size() + (can_end[number] ? 0 : 1), number);
    }
    while (!traps.empty()) {
      const std::size_t trap = traps.back();
      traps.pop_back();
      if (found_.is_sure[trap]) {
        found_.is_sure[trap] = false;
        for (const auto& [parent, option] : parents_[trap]) {
          traps.resize(traps.size() + (is_choice(parent) ? 0 : 1), parent);
        }
      }
    }
  }

  const PathGraph& graph_;
  // Each parent comes with the place of this child among its own.
  std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> parents_;
  PathGraph::Endings found_;
};

}  // namespace

std::vector<PathGraph::Move> PathGraph::moves(std::uint32_t state) const {
  std::vector<Move> found;
  for (auto& [place, chance] : leaf_chances<Fraction>(state, {})) {
    found.push_back({.leaf = leaves[place], .chance = std::move(chance)});
  }
  return found;
}

PathGraph::Endings PathGraph::endings(bool by_rule) const { return EndingSearch(*this, by_rule).search(); }

}  // namespace longrun::script
