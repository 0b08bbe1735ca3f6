#include "games/slot/exact/enumeration/draw_paths.hpp"

#include <algorithm>

namespace longrun::slot {
namespace {

Integer paths_of(const PlaceModifier& place, const Mode& mode) {
  const std::size_t cells = (place.reels & mode.heights.cells()).count();
  Integer paths;
  for (const Drawn::Entry& count : place.count.entries()) {
    Integer orders = 1;
    for (std::size_t placed = 0; count.value < cells && placed < count.value; ++placed) {
      orders *= cells - placed;
    }
    paths += orders;
  }
  return paths * place.symbol.entries().size();
}

Integer paths_of(const BlockModifier& block, const Mode& /*mode*/) {
  return block.symbol.entries().size() * block.places.size();
}

Integer paths_of(const ReplaceModifier& replace, const Mode& /*mode*/) { return replace.symbol.entries().size(); }

Integer paths_of(const ModifierKind& /*kind_that_draws_nothing*/, const Mode& /*mode*/) { return 1; }

}  // namespace

std::size_t DrawPaths::take(const Choice& fresh) {
  if (drawn_ == path_.size()) {
    path_.push_back(fresh);
  }
  return path_[drawn_++].place;
}

Fraction DrawPaths::chance() const {
  Integer weight = 1;
  Integer total = 1;
  for (const auto& [count, sums, place] : path_) {
    weight *= sums.empty() ? 1 : sums[place] - (place > 0 ? sums[place - 1] : 0);
    total *= sums.empty() ? count : sums.back();
  }
  return ratio(weight, total);
}

bool DrawPaths::advance() {
  drawn_ = 0;
  while (!path_.empty() && ++path_.back().place == path_.back().count) {
    path_.pop_back();
  }
  return !path_.empty();
}

Integer most_paths(const Mode& mode) {
  Integer paths = mode.top_row.strip ? mode.top_row.strip->size() : 1;
  std::ranges::for_each(mode.refills.strips, [&](const Strip& strip) { paths *= strip.size(); });
  for (const Modifier& modifier : mode.modifiers.list) {
    paths *= std::visit([&](const auto& kind) { return paths_of(kind, mode); }, modifier.kind) +
             (modifier.chance.is_fixed() ? 0 : 1);
  }
  return paths;
}

}  // namespace longrun::slot
