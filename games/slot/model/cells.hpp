#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "games/slot/model/limits.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun::slot {

/// Cells are numbered reel by reel from the top, as if every reel had `max_rows` rows.
constexpr std::size_t cell_at(std::size_t reel, std::size_t row) { return (reel * max_rows) + row; }
constexpr std::size_t reel_of(std::size_t cell) { return cell / max_rows; }
constexpr std::size_t row_of(std::size_t cell) { return cell % max_rows; }

/// A set of a window's cells. A loop over it gives their numbers in rising order.
class Cells {
 public:
  struct Iterator {
    Uint128 rest = 0;

    std::size_t operator*() const {
      const auto low = static_cast<std::uint64_t>(rest);
      return static_cast<std::size_t>(low != 0 ? std::countr_zero(low)
                                               : 64 + std::countr_zero(static_cast<std::uint64_t>(rest >> 64U)));
    }
    void operator++() { rest &= rest - 1; }
    bool operator==(const Iterator&) const = default;
  };

  constexpr Cells() = default;
  static constexpr Cells only(std::size_t cell) { return Cells(Uint128{1} << cell); }
  /// `rows` has a bit for each row of the reel.
  static constexpr Cells in_rows(std::size_t reel, unsigned rows) { return Cells(Uint128{rows} << cell_at(reel, 0)); }
  /// The top `rows` cells of a reel.
  static constexpr Cells column(std::size_t reel, std::size_t rows = max_rows) {
    return in_rows(reel, (1U << rows) - 1);
  }

  [[nodiscard]] constexpr bool any() const { return bits_ != 0; }
  [[nodiscard]] constexpr bool contains(std::size_t cell) const { return (*this & only(cell)).any(); }
  [[nodiscard]] constexpr std::size_t count() const {
    return static_cast<std::size_t>(std::popcount(static_cast<std::uint64_t>(bits_))) +
           static_cast<std::size_t>(std::popcount(static_cast<std::uint64_t>(bits_ >> 64U)));
  }
  [[nodiscard]] constexpr std::size_t reel_count() const {
    std::size_t reels = 0;
    for (std::size_t reel = 0; reel < max_reels; ++reel) {
      reels += (*this & column(reel)).any() ? 1U : 0U;
    }
    return reels;
  }

  /// These cells and those that share a side with them.
  [[nodiscard]] constexpr Cells with_neighbours() const {
    constexpr Uint128 top_row = ((Uint128{1} << max_cells) - 1) / ((1U << max_rows) - 1);
    return Cells(bits_ | ((bits_ << 1U) & ~top_row) | ((bits_ & ~top_row) >> 1U) | (bits_ << max_rows) |
                 (bits_ >> max_rows));
  }

  [[nodiscard]] Iterator begin() const { return {bits_}; }
  [[nodiscard]] static Iterator end() { return {}; }

  constexpr Cells operator|(Cells other) const { return Cells(bits_ | other.bits_); }
  constexpr Cells operator&(Cells other) const { return Cells(bits_ & other.bits_); }
  constexpr Cells operator-(Cells other) const { return Cells(bits_ & ~other.bits_); }
  constexpr Cells& operator|=(Cells other) { return *this = *this | other; }
  auto operator<=>(const Cells&) const = default;

 private:
  constexpr explicit Cells(Uint128 bits) : bits_(bits) {}

  Uint128 bits_ = 0;
};

}  // namespace longrun::slot
