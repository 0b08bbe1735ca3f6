#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "games/slot/mechanics/patterns.hpp"
#include "games/slot/mechanics/wilds.hpp"

namespace longrun::slot {

struct PatternMatch {
  std::uint64_t multiplier = 1;
  /// A bit for each reel that is not under a "*".
  unsigned reels = 0;
};

/// The patterns that a line's tiles may match. It is quick, and rules out most of them.
FoldedSet possible_patterns(const Patterns& patterns, const Wilds& wilds, std::span<const Tile> tiles);

/// If a line's tiles match the pattern, the reading with the largest multiplier in which one symbol stays natural.
/// A wild is a natural symbol only where the pattern names it.
std::optional<PatternMatch> match_pattern(const Pattern& pattern, const Wilds& wilds, std::span<const Tile> tiles);

}  // namespace longrun::slot
