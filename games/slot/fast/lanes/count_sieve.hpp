#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "games/slot/fast/lanes/lane_reels.hpp"

namespace longrun::slot::lanes {

/// The sieve of a first window that pays anywhere, which needs only the stops. A word for each stop has a field for
/// each symbol that is counted, and a field's top bit is set in the sum of the reels' words if its count may pay or
/// trigger.
class CountSieve {
 public:
  /// Nothing unless the stops alone fix the window, and the fields fit.
  static std::optional<CountSieve> of(const Faces& faces, const LaneReels& reels);

  /// Sets `may_win`, for scatters and triggers too, and clears `may_count`.
  void sift(Batch& batch) const;

 private:
  template <std::size_t reels>
  void sift_reels(Batch& batch) const;
  /// Returns whether the field fits.
  bool add_field(const Faces& faces, const LaneReels& reels, const FaceTable& counted, const ByCount& values);

  /// By reel and then by stop.
  std::vector<std::array<std::uint64_t, ByteList::max_size>> words_;
  std::uint64_t top_bits_ = 0;
};

}  // namespace longrun::slot::lanes
