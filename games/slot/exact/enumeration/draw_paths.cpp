#include "games/slot/exact/enumeration/draw_paths.hpp"

#include <set>

namespace longrun::slot {

DrawPaths::DrawPaths(const Wilds& wilds) {
  std::map<std::uint32_t, std::set<std::uint32_t>> ends;
  for (const Wild& wild : wilds.list) {
    for (const Drawn& multiplier : wild.multipliers) {
      std::uint32_t end = 0;
      for (const Drawn::Entry& entry : multiplier.entries()) {
        ends[multiplier.total_weight()].insert({end, end + entry.weight});
        end += entry.weight;
      }
    }
  }
  for (const auto& [range, edges] : ends) {
    edges_[range].assign(edges.begin(), edges.end());
  }
}

std::uint32_t DrawPaths::below(std::uint32_t range) {
  if (drawn_ == path_.size()) {
    path_.push_back({.edges = &edges_.at(range)});
  }
  const Choice& choice = path_[drawn_++];
  return (*choice.edges)[choice.place];
}

Fraction DrawPaths::chance() const {
  Fraction chance = 1;
  for (const auto& [edges, place] : path_) {
    chance *= ratio((*edges)[place + 1] - (*edges)[place], edges->back());
  }
  return chance;
}

bool DrawPaths::advance() {
  drawn_ = 0;
  while (!path_.empty() && ++path_.back().place + 1 == path_.back().edges->size()) {
    path_.pop_back();
  }
  return !path_.empty();
}

}  // namespace longrun::slot
