#pragma once

#include <cstdint>
#include <memory>

#include "games/script/path_graph.hpp"
#include "longrun/engine/job.hpp"

namespace longrun::script {

/// Plays one round, and gives the `result` of its last call.
template <class AnyDraws>
std::uint32_t walk_round(const PathGraph& graph, AnyDraws& draws) {
  PathGraph::Leaf leaf{.next = 0};
  while (leaf.next != PathGraph::none) {
    leaf = graph.follow(leaf.next, draws);
  }
  return leaf.result;
}

/// A kernel that counts rounds by that result. The graph must outlive it.
std::unique_ptr<Kernel> make_walk_kernel(const PathGraph& graph, Isa isa);

}  // namespace longrun::script
