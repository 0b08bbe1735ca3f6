#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/batch_draws.hpp"

namespace longrun::slot::lanes {

/// Finds the spins and the lines that meet the layout's cues.
class CueSieve {
 public:
  CueSieve(const Layout& layout, const Passes& passes);

  /// These are not 0 where a chance has come up. They must move with their lanes.
  std::span<Plane> chances() { return came_up_; }
  void draw_chances(BatchDraws& draws);

  /// Adds to `cued` and `cued_lines` what meets the cues that need a win, or else the others. The caller sees to the
  /// win.
  void sift(Batch& batch, bool needing_wins) const;

 private:
  struct Conditions {
    std::vector<SightingTable> sightings;
    bool is_on_one_line = false;
    bool needs_win = false;
    /// A place in `chances_`.
    std::optional<std::size_t> chance;
  };

  const std::vector<Line>& lines_;
  const Passes& passes_;
  std::vector<Conditions> cues_;
  std::vector<Choice> chances_;
  std::vector<Plane> came_up_;
};

/// Sifts first windows by their stops alone, so that most are never filled. A word for each stop has a field for each
/// sighting that a win, an award or a cue needs. A field's top bit is set in the sum of the reels' words if it is seen.
class FirstWindowSieve {
 public:
  /// There is none unless the stops alone fix the window, and the fields fit. The strips must be short.
  static std::optional<FirstWindowSieve> of(const Layout& layout);

  /// Sets the first plane of `may_win`, for all that may happen.
  void sift(Batch& batch) const;

 private:
  /// Returns whether the field fits.
  bool add_field(const Layout& layout, const Sighting& sighting);
  template <std::size_t reels = 1>
  void sift_reels(Batch& batch) const;

  /// By reel and then by stop.
  std::vector<std::array<std::uint64_t, ByteTable::max_size>> words_;
  std::uint64_t top_bits_ = 0;
};

}  // namespace longrun::slot::lanes
