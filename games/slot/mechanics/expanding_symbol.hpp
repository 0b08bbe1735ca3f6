#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// A symbol, drawn at a feature's start, that pays its run on every line wherever its reels are.
struct ExpandingSymbol : Mechanic {
  /// Its values are symbols.
  std::optional<Drawn> choice;

  /// What the symbol pays, on all the lines together, for showing on this many reels.
  [[nodiscard]] static Combination combination(const Mode& mode, Symbol symbol, std::size_t reels);

  static constexpr std::array key_names{"expanding_symbol"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return choice.has_value(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  static void bound(WinBound& bound, const Mode& mode);
  void start_feature(FeatureMemory& memory, Draws& draws) const;
  static void close(Spin& spin, const Mode& mode);

  bool operator==(const ExpandingSymbol&) const = default;
};

}  // namespace longrun::slot
