#include "games/slot/machine.hpp"

#include <algorithm>

namespace longrun::slot {
namespace {

bool matches(const Pattern& pattern, std::span<const Symbol> faces) {
  if (!std::ranges::all_of(pattern.same,
                           [&](std::size_t reel) { return faces[reel] == faces[pattern.same.front()]; })) {
    return false;
  }
  const auto fits = [](Symbol face, const SymbolSet& allowed) { return allowed.test(face); };
  std::vector<Symbol> order(faces.begin(), faces.end());
  if (!pattern.any_order) {
    return std::ranges::equal(order, pattern.match, fits);
  }
  std::ranges::sort(order);
  while (!std::ranges::equal(order, pattern.match, fits)) {
    if (!std::ranges::next_permutation(order).found) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<std::size_t> best_pattern(const Machine& machine, std::span<const Symbol> faces) {
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < machine.patterns.size(); ++i) {
    if ((!best || machine.patterns[i].pay > machine.patterns[*best].pay) && matches(machine.patterns[i], faces)) {
      best = i;
    }
  }
  return best;
}

}  // namespace longrun::slot
