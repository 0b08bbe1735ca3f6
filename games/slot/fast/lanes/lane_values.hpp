#pragma once

#include <vector>

#include "games/slot/fast/lanes/choice.hpp"
#include "games/slot/fast/lanes/face_search.hpp"

namespace longrun::slot::lanes {

/// The values that wilds and multiplier symbols carry.
class LaneValues {
 public:
  LaneValues(const Faces& faces, Isa isa);

  /// Gives its value to each face that has landed without one.
  void draw(RoundDraws draws, Batch& batch);
  /// Records the sum of the multiplier symbols for the spins that do not go on.
  void sum_multipliers(Batch& batch) const;

 private:
  const Faces& faces_;
  Isa isa_;
  /// The faces that wait for a value, in the order in which they draw: the multiplier symbol's, then the wilds'.
  std::vector<FaceTable> waiting_;
  /// For each such face, its choice of a face with a value on each reel.
  std::vector<std::vector<Choice>> choices_;
  std::vector<std::size_t> reel_of_plane_;
  /// The multiplier symbol's faces are the last.
  Face first_multiplier_ = no_face;
  std::array<std::uint32_t, 256> multipliers_{};
  std::vector<LaneCell> found_;
};

}  // namespace longrun::slot::lanes
