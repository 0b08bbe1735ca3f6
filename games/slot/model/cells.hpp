#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/slot/model/limits.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun::slot {

/// Cells are numbered reel by reel from the top, as if every reel had `max_rows` rows.
constexpr std::size_t cell_at(std::size_t reel, std::size_t row) { return (reel * max_rows) + row; }
constexpr std::size_t reel_of(std::size_t cell) { return cell / max_rows; }
constexpr std::size_t row_of(std::size_t cell) { return cell % max_rows; }

/// A loop over this gives the places of the bits that are set, in rising order.
struct SetBits {
  Uint128 rest = 0;

  [[nodiscard]] constexpr SetBits begin() const { return *this; }
  [[nodiscard]] static constexpr SetBits end() { return {}; }

  constexpr std::size_t operator*() const {
    const auto low = static_cast<std::uint64_t>(rest);
    const auto high = static_cast<std::uint64_t>(rest >> 64U);
    return static_cast<std::size_t>(std::countr_zero(low != 0 ? low : high)) + (low != 0 ? 0 : 64);
  }
  constexpr void operator++() { rest &= rest - 1; }
  bool operator==(const SetBits&) const = default;
};

/// A set of a window's cells, as a bit mask. A loop over it gives their numbers in rising order.
class Cells {
 public:
  constexpr Cells() = default;
  constexpr explicit Cells(Uint128 bits) : bits_(bits) {}
  static constexpr Cells only(std::size_t cell) { return Cells(Uint128{1} << cell); }
  /// `rows` has a bit for each row of the reel.
  static constexpr Cells in_rows(std::size_t reel, unsigned rows) { return Cells(Uint128{rows} << cell_at(reel, 0)); }
  /// The top `rows` cells of a reel.
  static constexpr Cells column(std::size_t reel, std::size_t rows = max_rows) {
    return Cells(cells_before[cell_at(reel, rows)] ^ cells_before[cell_at(reel, 0)]);
  }
  static constexpr Cells first_reels(std::size_t count) { return Cells(cells_before[cell_at(count, 0)]); }

  [[nodiscard]] constexpr bool any() const { return bits_ != 0; }
  [[nodiscard]] constexpr bool contains(std::size_t cell) const { return ((bits_ >> cell) & 1U) != 0; }
  [[nodiscard]] constexpr std::size_t count() const {
    return static_cast<std::size_t>(std::popcount(static_cast<std::uint64_t>(bits_))) +
           static_cast<std::size_t>(std::popcount(static_cast<std::uint64_t>(bits_ >> 64U)));
  }
  /// A bit for each row of this reel that is in the set.
  [[nodiscard]] constexpr unsigned rows_on(std::size_t reel) const {
    return static_cast<unsigned>(bits_ >> cell_at(reel, 0)) & all_rows;
  }
  /// How many reels have one of these cells.
  [[nodiscard]] constexpr std::size_t reel_count() const { return Cells(bottoms_of_reels()).count(); }
  /// The reels that have one, in rising order.
  [[nodiscard]] std::vector<std::size_t> reels() const {
    std::vector<std::size_t> found;
    for (const std::size_t bottom : Cells(bottoms_of_reels())) {
      found.push_back(reel_of(bottom));
    }
    return found;
  }
  /// How many reels from the left have one, without a gap.
  [[nodiscard]] constexpr std::size_t run_length() const {
    return reel_of(*SetBits{(bottoms_of_reels() ^ bottom_row) | (Uint128{1} << max_cells)});
  }

  /// The cells that have one of these above them, below them, to their left and to their right.
  [[nodiscard]] constexpr std::array<Cells, 4> neighbours_by_side() const {
    return {Cells((bits_ & ~bottom_row) << 1U), Cells((bits_ & ~top_row) >> 1U), Cells(bits_ << max_rows),
            Cells(bits_ >> max_rows)};
  }
  /// The cells that share a side with one of these.
  [[nodiscard]] constexpr Cells neighbours() const {
    const auto [below, above, right, left] = neighbours_by_side();
    return below | above | right | left;
  }

  [[nodiscard]] constexpr SetBits begin() const { return {bits_}; }
  [[nodiscard]] static constexpr SetBits end() { return {}; }

  constexpr Cells operator|(Cells other) const { return Cells(bits_ | other.bits_); }
  constexpr Cells operator&(Cells other) const { return Cells(bits_ & other.bits_); }
  constexpr Cells operator-(Cells other) const { return Cells(bits_ & ~other.bits_); }
  constexpr Cells& operator|=(Cells other) { return *this = *this | other; }
  constexpr Cells& operator-=(Cells other) { return *this = *this - other; }
  auto operator<=>(const Cells&) const = default;

 private:
  static constexpr unsigned all_rows = (1U << max_rows) - 1;
  static constexpr Uint128 top_row = ((Uint128{1} << max_cells) - 1) / all_rows;
  static constexpr Uint128 bottom_row = top_row << (max_rows - 1);

  // Looking these up is quicker than shifting 128 bits.
  static constexpr std::array<Uint128, max_cells + 1> cells_before = [] {
    std::array<Uint128, max_cells + 1> masks{};
    for (std::size_t cell = 0; cell < masks.size(); ++cell) {
      masks[cell] = (Uint128{1} << cell) - 1;
    }
    return masks;
  }();

  // Filling a reel's upper rows with ones makes any cell among them carry into its bottom row.
  [[nodiscard]] constexpr Uint128 bottoms_of_reels() const {
    constexpr Uint128 upper_rows = bottom_row - top_row;
    return (((bits_ & upper_rows) + upper_rows) | bits_) & bottom_row;
  }

  Uint128 bits_ = 0;
};

}  // namespace longrun::slot
