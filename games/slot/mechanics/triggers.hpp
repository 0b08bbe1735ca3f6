#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

struct Trigger {
  enum class Count : std::uint8_t { cells, reels, lines };

  SymbolSet symbols;
  Count count = Count::cells;
  /// The reels that count, from 0, in rising order.
  std::vector<std::size_t> reels;
  /// A place in `Machine::features`.
  std::size_t feature = 0;
  ByCount awards;

  bool operator==(const Trigger&) const = default;
};

/// Counts of symbols that award features.
struct Triggers : Mechanic {
  std::vector<Trigger> list;

  static constexpr std::array key_names{"triggers"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return !list.empty(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void count(Spin& spin, const Mode& mode) const;

  bool operator==(const Triggers&) const = default;
};

}  // namespace longrun::slot
