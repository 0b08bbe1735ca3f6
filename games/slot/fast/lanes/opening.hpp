#pragma once

#include <vector>

#include "games/slot/fast/lanes/choice.hpp"
#include "games/slot/fast/lanes/lane_draws.hpp"
#include "games/slot/fast/lanes/lane_reels.hpp"

namespace longrun::slot::lanes {

/// The draws that hold for a whole spin: its reels, stops, heights, mystery symbol and multiplier.
class Opening {
 public:
  Opening(const Faces& faces, const LaneReels& reels);

  /// The spins must have their rounds and steps.
  void draw(LaneDraws& lanes, Batch& batch) const;
  /// Sets all but the tops, for a mode that draws nothing else.
  void set_fixed(Batch& batch) const;

 private:
  const Mode& mode_;
  bool has_short_strips_;
  bool is_full_;
  Choice set_;
  /// For each reel and then each set, the choice of its top.
  std::vector<std::vector<Choice>> tops_;
  std::vector<Choice> heights_;
  Choice revealed_;
  Choice multiplier_;
};

}  // namespace longrun::slot::lanes
