#pragma once

#include <vector>

#include "games/slot/fast/lanes/batch_reels.hpp"
#include "games/slot/fast/lanes/cell_values.hpp"

namespace longrun::slot::lanes {

/// Lends the rules each first window that a modifier may change, and puts it back in its lane for the vectors to pay.
/// It knows no kind of modifier.
class BatchModifiers {
 public:
  BatchModifiers(const Layout& layout, const Passes& passes);

  void draw_chances(BatchDraws& draws);
  /// The windows must have their symbols, and as yet no values and no stuck wilds.
  void act(Batch& batch, BatchReels& reels, CellValues& values, BatchDraws& draws);

 private:
  struct Occasion {
    Choice chance;
    std::vector<SightingTable> sightings;
  };

  const Mode& mode_;
  const Passes& passes_;
  std::vector<Occasion> occasions_;
  /// For each modifier, it is 1 where its chance has come up.
  std::vector<Plane> due_;
  FeatureMemory memory_;
  Awards awards_;
};

}  // namespace longrun::slot::lanes
