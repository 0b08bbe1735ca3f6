#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// The strips, or several sets of them of which one is drawn for each spin.
struct Reels : Mechanic {
  std::vector<std::vector<Strip>> sets;
  /// Its values are places in `sets`.
  Drawn choice;

  [[nodiscard]] std::size_t count_of_reels() const { return sets.front().size(); }
  /// The symbols that any strip of this reel has.
  [[nodiscard]] SymbolSet symbols_on_reel(std::size_t reel) const;

  static constexpr std::array key_names{"reels", "reel_sets", "weights"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] static bool in_use() { return true; }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void declare(const ModeKeys& keys);
  void show(ReelSymbols& shown, const Mode& mode) const;
  void open(Spin& spin, const Mode& mode) const;
  void fill(Spin& spin, const Mode& mode) const;

  bool operator==(const Reels&) const = default;
};

}  // namespace longrun::slot
