#include "games/slot/mechanics/pattern_matching.hpp"

#include <algorithm>
#include <array>

namespace longrun::slot {
namespace {

// One way to read some tiles. It has no default values, so that a table of them costs nothing until it is used.
struct Reading {
  bool exists;
  unsigned reels;
  std::uint64_t joined;

  void keep_better(const Reading& other) {
    if (other.exists && (!exists || other.joined > joined)) {
      *this = other;
    }
  }
};

struct BestReadings {
  Reading with_natural;
  Reading without_natural;

  void keep_better(const BestReadings& other) {
    with_natural.keep_better(other.with_natural);
    without_natural.keep_better(other.without_natural);
  }
  [[nodiscard]] bool exist() const { return with_natural.exists || without_natural.exists; }
};

constexpr BestReadings of_no_tiles{.with_natural = {}, .without_natural = {.exists = true}};

class PatternReader {
 public:
  PatternReader(const Pattern& pattern, const Wilds& wilds, std::span<const Tile> tiles)
      : pattern_(pattern), wilds_(wilds), tiles_(tiles) {}

  [[nodiscard]] BestReadings in_order() const {
    // The one symbol of the `same` reels is any that they all allow, and that each of their tiles can be.
    SymbolSet shared = SymbolSet().set();
    bool is_named = false;
    for (const std::size_t reel : pattern_.same) {
      const Symbol shown = tiles_[reel].symbol;
      shared &= pattern_.match[reel].any() ? pattern_.match[reel] : shared;
      shared &= (wilds_.is_wild(shown) ? SymbolSet(wilds_.of(shown).stands_for) : SymbolSet()).set(shown);
      is_named = is_named || pattern_.match[reel].any();
    }
    // The wilds on those reels are all themselves, or all stand in.
    BestReadings best = in_order_with(shared & ~wilds_.symbols);
    best.keep_better(is_named ? in_order_with(shared & wilds_.symbols) : BestReadings());
    return best;
  }

  // For each set of the pattern's items, this keeps the best readings in which the tiles so far fill just those.
  [[nodiscard]] BestReadings in_any_order() const {
    std::array<SymbolSet, max_reels> items;
    const auto item_count = static_cast<std::size_t>(
        std::ranges::remove_copy(pattern_.match, items.begin(), SymbolSet()).out - items.begin());
    std::array<BestReadings, std::size_t{1} << max_reels> room;
    const std::span filled = std::span(room).first(std::size_t{1} << item_count);
    std::ranges::fill(filled, BestReadings());
    filled.front() = of_no_tiles;
    for (std::size_t reel = 0; reel < tiles_.size(); ++reel) {
      for (std::size_t set = filled.size(); set-- > 0;) {
        for (std::size_t item = 0; item < item_count && filled[set].exist(); ++item) {
          if (const std::size_t bit = std::size_t{1} << item; (set & bit) == 0) {
            filled[set | bit].keep_better(extended(filled[set], reel, items[item]));
          }
        }
      }
    }
    return filled.back();
  }

 private:
  [[nodiscard]] BestReadings in_order_with(const SymbolSet& shared) const {
    BestReadings readings = of_no_tiles;
    for (std::size_t reel = 0; reel < tiles_.size() && readings.exist(); ++reel) {
      if (std::ranges::find(pattern_.same, reel) != pattern_.same.end()) {
        readings = extended(readings, reel, shared);
      } else if (pattern_.match[reel].any()) {
        readings = extended(readings, reel, pattern_.match[reel]);
      }
    }
    return readings;
  }

  [[nodiscard]] BestReadings extended(const BestReadings& before, std::size_t reel, const SymbolSet& wanted) const {
    const Tile& tile = tiles_[reel];
    const auto with_tile = [&](const Reading& reading, std::uint32_t multiplier) {
      return Reading{.exists = reading.exists,
                     .reels = reading.reels | (1U << reel),
                     .joined = wilds_.join(reading.joined, multiplier)};
    };
    BestReadings after{};
    if (wanted[tile.symbol]) {
      after.with_natural = with_tile(before.with_natural, 1);
      after.with_natural.keep_better(with_tile(before.without_natural, 1));
    }
    if (wilds_.is_wild(tile.symbol) && (wanted & wilds_.of(tile.symbol).stands_for).any()) {
      after.keep_better({.with_natural = with_tile(before.with_natural, tile.value),
                         .without_natural = with_tile(before.without_natural, tile.value)});
    }
    return after;
  }

  const Pattern& pattern_;
  const Wilds& wilds_;
  std::span<const Tile> tiles_;
};

}  // namespace

FoldedSet possible_patterns(const Patterns& patterns, const Wilds& wilds, std::span<const Tile> tiles) {
  FoldedSet allowed = ~FoldedSet{0};
  FoldedSet with_natural = 0;
  for (std::size_t reel = 0; reel < tiles.size(); ++reel) {
    const Symbol symbol = tiles[reel].symbol;
    allowed &= wilds.is_wild(symbol) ? allowed : patterns.allowing[reel][symbol];
    with_natural |= patterns.naming[symbol];
  }
  return allowed & with_natural;
}

std::optional<PatternMatch> match_pattern(const Pattern& pattern, const Wilds& wilds, std::span<const Tile> tiles) {
  const PatternReader reader(pattern, wilds, tiles);
  const Reading best = (pattern.any_order ? reader.in_any_order() : reader.in_order()).with_natural;
  return best.exists ? std::optional(PatternMatch{.multiplier = Wilds::factor(best.joined), .reels = best.reels})
                     : std::nullopt;
}

}  // namespace longrun::slot
