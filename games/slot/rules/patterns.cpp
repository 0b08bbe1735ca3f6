#include "games/slot/rules/patterns.hpp"

#include <algorithm>

namespace longrun::slot {
namespace {

// The best ways to read some faces: the most stand-ins with a natural symbol among them, and without. -1 is no way.
struct Reading {
  int with_natural = -1;
  int without_natural = -1;

  void keep_best(const Reading& other) {
    with_natural = std::max(with_natural, other.with_natural);
    without_natural = std::max(without_natural, other.without_natural);
  }
  [[nodiscard]] bool exists() const { return with_natural >= 0 || without_natural >= 0; }
};

constexpr Reading no_faces{.without_natural = 0};

Reading extended(const Reading& before, Symbol face, const SymbolSet& wanted, const Mode& mode) {
  Reading after;
  if (wanted[face]) {
    after.with_natural = std::max(before.with_natural, before.without_natural);
  }
  if (mode.wild && mode.is_wild(face) && (wanted & mode.wild->stands_for).any()) {
    const auto one_more = [](int stand_ins) { return stand_ins < 0 ? -1 : stand_ins + 1; };
    after.keep_best(
        {.with_natural = one_more(before.with_natural), .without_natural = one_more(before.without_natural)});
  }
  return after;
}

Reading read_in_order(const Pattern& pattern, const Mode& mode, std::span<const Symbol> faces) {
  // The one symbol of the `same` reels is any that they all allow, narrowed to the first that shows naturally.
  SymbolSet shared = SymbolSet().set();
  bool wild_is_named = false;
  for (const std::size_t reel : pattern.same) {
    shared &= pattern.match[reel].any() ? pattern.match[reel] : shared;
    shared &= mode.is_wild(faces[reel]) ? shared : SymbolSet().set(faces[reel]);
    wild_is_named = wild_is_named || pattern.match[reel].any();
  }
  const auto read_as = [&](const SymbolSet& one_symbol) {
    Reading reading = no_faces;
    for (std::size_t reel = 0; reel < faces.size() && reading.exists(); ++reel) {
      if (std::ranges::find(pattern.same, reel) != pattern.same.end()) {
        reading = extended(reading, faces[reel], one_symbol, mode);
      } else if (pattern.match[reel].any()) {
        reading = extended(reading, faces[reel], pattern.match[reel], mode);
      }
    }
    return reading;
  };
  if (!mode.wild || pattern.same.empty()) {
    return read_as(shared);
  }
  // The wilds on those reels are all themselves, or all stand in.
  const SymbolSet wild = SymbolSet().set(mode.wild->symbol);
  Reading best = read_as(shared & ~wild);
  best.keep_best(wild_is_named ? read_as(shared & wild) : Reading());
  return best;
}

// For each set of the pattern's items, the best reading in which the faces so far have filled just those.
Reading read_in_any_order(const Pattern& pattern, const Mode& mode, std::span<const Symbol> faces) {
  std::vector<SymbolSet> items = pattern.match;
  std::erase(items, SymbolSet());
  std::vector<Reading> filled(std::size_t{1} << items.size());
  filled.front() = no_faces;
  for (const Symbol face : faces) {
    for (std::size_t set = filled.size(); set-- > 0;) {
      for (std::size_t item = 0; item < items.size() && filled[set].exists(); ++item) {
        if (const std::size_t bit = std::size_t{1} << item; (set & bit) == 0) {
          filled[set | bit].keep_best(extended(filled[set], face, items[item], mode));
        }
      }
    }
  }
  return filled.back();
}

}  // namespace

std::optional<unsigned> match_pattern(const Pattern& pattern, const Mode& mode, std::span<const Symbol> faces) {
  const Reading reading =
      pattern.any_order ? read_in_any_order(pattern, mode, faces) : read_in_order(pattern, mode, faces);
  return reading.with_natural < 0 ? std::nullopt : std::optional(static_cast<unsigned>(reading.with_natural));
}

}  // namespace longrun::slot
