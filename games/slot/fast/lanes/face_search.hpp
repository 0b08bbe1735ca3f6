#pragma once

// Passes that find what is rare in a batch, so that plain code can see to it lane by lane.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/batch.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot::lanes {

struct LaneCell {
  std::uint16_t lane = 0;
  std::uint16_t cell = 0;
};

/// Lists the cells whose faces are not 0 in the table. Each lane's come in rising order.
void find_cells(Isa isa, const FaceTable& table, std::span<const Plane> window, std::size_t count,
                std::vector<LaneCell>& found);

/// Gives a bit to each lane that is 0 in `skipped` and shows a face from `first` on.
void find_last_faces(Isa isa, Face first, std::span<const Plane> window, const Plane& skipped, std::size_t count,
                     LaneBits& found);

/// A count of some faces on some reels.
struct FaceCount {
  /// It is 1 for the faces that count.
  FaceTable table;
  std::vector<std::size_t> reels;
  /// Whether a reel counts only once.
  bool by_reels = false;
  std::size_t least = 0;
  std::uint8_t bits = 0;
};

/// Sets the batch's `may_count` to the bits of the counts that reach their least.
void sift_counts(Isa isa, std::span<const FaceCount> counts, std::size_t rows, Batch& batch);

/// The lanes that are not 0 in the plane, held in `list`.
std::span<const std::uint16_t> list_set_lanes(Isa isa, const Plane& plane, std::size_t count, LaneList& list);

}  // namespace longrun::slot::lanes
