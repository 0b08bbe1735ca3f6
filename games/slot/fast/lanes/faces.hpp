#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot::lanes {

/// The number of a tile: a symbol together with its value.
using Face = std::uint8_t;
/// What is in a cell that is below its reel's height, or in a lane that has no spin.
inline constexpr Face no_face = 255;

/// A byte for each face, which is 0 for `no_face`.
struct FaceTable {
  /// The entries that one shuffle can choose from.
  static constexpr std::size_t slice_size = 16;

  alignas(slice_size) std::array<std::uint8_t, 256> bytes{};
  /// Every face beyond this many slices has the last of their bytes.
  std::size_t slices = 1;
};

/// A byte has a bit for each of this many rows of the paytable, which are a group.
inline constexpr std::size_t group_rules = 8;
inline constexpr std::size_t max_groups = max_symbols / group_rules;

/// What a symbol draws as it lands on a reel, or null if it carries no value.
const Drawn* values_of(const Mode& mode, Symbol symbol, std::size_t reel);

/// Every tile that the mode can show. One that has yet to draw its value has the value 0.
std::vector<Tile> tiles_of(const Mode& mode);

/// A mode with its tiles numbered. It must have fewer than `no_face` of them.
class Faces {
 public:
  explicit Faces(const Mode& played);

  const Mode& mode;
  std::size_t reels;
  /// Those of the tallest reel. A window's planes go reel by reel, with this many for each.
  std::size_t rows = 0;
  /// Whether every reel always shows that many.
  bool is_full = true;

  [[nodiscard]] std::size_t cells() const { return reels * rows; }
  [[nodiscard]] std::size_t size() const { return count_; }
  /// The tile of `no_face` has a number that no symbol has.
  const Tile& operator[](Face face) const { return tiles_[face]; }

  /// `no_face` if the mode cannot show it.
  [[nodiscard]] Face of(Tile tile) const;
  [[nodiscard]] Face on_strip(Symbol symbol, std::size_t reel) const;

  [[nodiscard]] FaceTable table(const std::function<unsigned(const Tile&)>& byte_of) const;
  /// 1 for these symbols, and 0 for others.
  [[nodiscard]] FaceTable showing(const SymbolSet& symbols) const;

  /// The planes of the reels that may show a face which is not 0 in the table.
  [[nodiscard]] std::vector<std::size_t> planes_showing(const FaceTable& table) const;

  /// Whether the tile may be part of a win of this row of the paytable.
  [[nodiscard]] bool counts_for(const Tile& tile, std::size_t rule) const;
  [[nodiscard]] std::size_t groups() const { return (mode.pays.rows.size() + group_rules - 1) / group_rules; }
  /// The bits of the group's rules for which `holds` is true.
  [[nodiscard]] std::uint8_t rule_bits(std::size_t group, const std::function<bool(std::size_t rule)>& holds) const;
  /// For each face, the bits of the group's rules that it counts for.
  [[nodiscard]] FaceTable members(std::size_t group) const;

 private:
  std::array<Tile, 256> tiles_{};
  std::size_t count_ = 0;
};

/// The smallest count that has a value, or the size of the list if none has.
std::size_t least_count(const ByCount& values);

}  // namespace longrun::slot::lanes
