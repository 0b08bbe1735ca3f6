#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

struct Pattern {
  std::string name;
  /// What each reel must show. An empty set is "*".
  std::vector<SymbolSet> match;
  bool any_order = false;
  /// Reels, from 0, that must show one symbol.
  std::vector<std::size_t> same;
  Credits pay = 0;

  bool operator==(const Pattern&) const = default;
};

/// Wins on a line that are not runs, such as any three bars.
struct Patterns : Mechanic {
  std::vector<Pattern> list;
  /// For each reel and symbol, the patterns that the symbol does not rule out by standing there as itself.
  std::vector<std::array<FoldedSet, max_symbols>> allowing;
  /// For each symbol, the patterns that it can take part in as itself.
  std::vector<FoldedSet> naming;

  static constexpr std::array key_names{"patterns"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return !list.empty(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  [[nodiscard]] std::vector<Cue> cues(const Mode& mode) const;

  bool operator==(const Patterns&) const = default;
};

}  // namespace longrun::slot
