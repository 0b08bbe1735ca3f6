#pragma once

#include <span>
#include <vector>

#include "games/slot/fast/byte_table.hpp"
#include "games/slot/fast/window_batch.hpp"
#include "games/slot/machine/classic.hpp"

namespace longrun::slot {

/// Finds the spins in which a line may win. Each run and pattern has one of 16 bits, and each cell of the window has
/// the bits of the rules that its symbol does not rule out. A line may win if some bit is in all its cells, so rules
/// that must share a bit let more lines through, and none is lost.
class LineSieve {
 public:
  /// The sieve lists this many spins at a time, whether or not there are so many, so a list needs that much to spare.
  static constexpr std::size_t listed_together = 4;
  using SpinList = std::array<std::uint32_t, batch_spins + listed_together>;

  explicit LineSieve(const ClassicMode& mode);

  /// Sets the cells' bits from their faces.
  void mark(Isa isa, WindowBatch& window) const;

  /// The spins in which the line may win, held in `list`.
  std::span<const std::uint32_t> sift(Isa isa, LineCells cells, SpinList& list) const;

 private:
  /// The bits by face.
  struct Reel {
    ByteTable low;
    ByteTable high;
  };

  /// As far as the last reel that can rule anything out.
  std::vector<Reel> reels_;
  std::size_t rows_;
};

}  // namespace longrun::slot
