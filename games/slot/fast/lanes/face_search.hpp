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

/// A byte for each face, and the planes in which it may not be 0.
struct SoughtFaces {
  FaceTable table;
  std::vector<std::size_t> planes;
};

/// Lists the cells whose faces are 1 in the table, which has only 0 and 1. Each lane's come in rising order.
void find_cells(Isa isa, const SoughtFaces& sought, const Batch& batch, std::vector<LaneCell>& found);

/// Gives each lane that does not go on the sum of its cells' bytes, or 255 if that is more. The others get 0. The
/// table is for faces less `first`, and the faces before `first` count as it does.
void sum_cells(Isa isa, const SoughtFaces& sought, Face first, const Batch& batch, Plane& sums);

/// Counts for each lane the reels with a face whose byte in the table is the lane's own in `wanted`.
void count_reels_showing(Isa isa, const FaceTable& table, const Plane& wanted, std::span<const Plane> window,
                         std::size_t rows, std::size_t count, Plane& reels);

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
