#pragma once

#include <array>
#include <optional>
#include <string>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// One more cell above some reels, which show a strip that runs sideways.
struct TopRow : Mechanic {
  std::optional<Strip> strip;
  /// Each is the first cell of its reel.
  Cells cells;

  static constexpr std::array key_names{"top_row"};
  void declare(const ModeKeys& keys);
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return strip.has_value(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  static void bound(WinBound& /*bound*/, const Mode& /*mode*/) {}
  void show(ReelSymbols& shown, const Mode& mode) const;
  void open(Spin& spin, const Mode& mode) const;
  void fill(Spin& spin, const Mode& mode) const;

  bool operator==(const TopRow&) const = default;
};

}  // namespace longrun::slot
