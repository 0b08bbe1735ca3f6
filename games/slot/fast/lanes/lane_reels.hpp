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

  /// Whether there is one set of strips, each so short that a byte is its stop. Spins then have stops, and no tops.
  [[nodiscard]] bool are_short() const { return !tables_.short_strips.empty(); }

  /// The faces that a short strip shows from each stop down.
  [[nodiscard]] const ByteList& short_strip(std::size_t reel) const { return tables_.short_strips[reel]; }

  /// The top of a reel that stops at its first stop. Later stops follow it. It is 0 if the strips are short.
  [[nodiscard]] std::uint32_t first_top(std::size_t set, std::size_t reel) const {
    return first_tops_[(set * faces_.reels) + reel];
  }

  /// Fills the first windows, from the spins' stops or tops, and their heights.
  void fill(Batch& batch) const;
  /// Takes out the cells that won, drops those above them and fills the gaps.
  void tumble(Batch& batch) const;
  /// Shows the wilds that have stuck over what has landed, and adds to them those that stick now.
  void stick(Batch& batch, Batch::Planes& stuck) const;
  /// Sets the window as wins see it.
  void cover(Batch& batch) const;

  /// What the passes need.
  struct Tables {
    /// Each strip is repeated as far up as a batch follows tumbles, and a window's height down, so nothing wraps.
    std::vector<Face> strips;
    /// Or else each is repeated until it is as long as a window is high, and then runs on for that height.
    std::vector<ByteList> short_strips;
    std::size_t reels = 0;
    std::size_t rows = 0;
    bool is_full = false;
    Face mystery = no_face;
    FaceTable expanding;
    FaceTable sticky;
  };

 private:
  const Faces& faces_;
  Isa isa_;
  Tables tables_;
  std::vector<std::uint32_t> first_tops_;
};

}  // namespace longrun::slot::lanes
