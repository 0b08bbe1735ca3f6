#pragma once

#include <vector>

#include "games/slot/kernel/candidates.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot {

/// Finds the lines that may win. Each run and pattern has one of 16 bits, and each place on a strip has the bits of
/// the rules that its symbol does not rule out. A line is a candidate if some bit is in all its faces, so rules that
/// must share a bit let more lines through, and none is lost.
struct LineSieve {
  LineSieve(const Machine& machine, const Mode& mode);

  /// The bytes that a shuffle can choose from. A whole column must fit.
  static constexpr std::size_t column_bytes = 16;
  static_assert(max_rows <= column_bytes);

  struct Reel {
    /// The low and the high byte of the bits, along the strip and round to its start again.
    std::vector<std::uint8_t> low;
    std::vector<std::uint8_t> high;
    /// The row of each line, padded to whole groups.
    std::vector<std::uint8_t> rows;
  };

  /// As far as the last reel that can rule anything out.
  std::vector<Reel> reels;
  std::size_t line_count = 0;
};

/// Finds the candidates among the group of lines that starts at `first_line`.
void sift_lines(Isa isa, const LineSieve& sieve, std::size_t first_line, const BatchStops& stops,
                Candidates& candidates);

}  // namespace longrun::slot
