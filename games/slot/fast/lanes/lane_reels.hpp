#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/slot/fast/lanes/batch.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot::lanes {

/// A mode's strips, which fill the windows of a batch.
class LaneReels {
 public:
  LaneReels(const Faces& faces, Isa isa);

  /// The top of a reel that stops at its first stop. Later stops follow it.
  [[nodiscard]] std::uint32_t first_top(std::size_t set, std::size_t reel) const {
    return first_tops_[(set * faces_.reels) + reel];
  }

  /// Fills the first windows, from the spins' tops and heights.
  void fill(Batch& batch) const;
  /// Takes out the cells that won, drops those above them and fills the gaps.
  void tumble(Batch& batch) const;
  /// Sets the window as wins see it.
  void cover(Batch& batch) const;

  /// What the passes need.
  struct Tables {
    /// Each strip is repeated as far up as a batch follows tumbles, and a window's height down, so nothing wraps.
    std::vector<Face> strips;
    std::size_t reels = 0;
    std::size_t rows = 0;
    Face mystery = no_face;
    FaceTable expanding;
  };

 private:
  const Faces& faces_;
  Isa isa_;
  Tables tables_;
  std::vector<std::uint32_t> first_tops_;
};

}  // namespace longrun::slot::lanes
