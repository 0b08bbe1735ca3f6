#pragma once

#include <vector>

#include "games/slot/fast/lanes/choice.hpp"
#include "games/slot/fast/lanes/face_search.hpp"
#include "games/slot/fast/lanes/lane_draws.hpp"

namespace longrun::slot::lanes {

/// The values that wilds and multiplier symbols carry.
class LaneValues {
 public:
  LaneValues(const Faces& faces, Isa isa);

  [[nodiscard]] bool are_drawn() const { return !waiting_.empty(); }

  /// Gives its value to each face that has landed without one.
  void draw(LaneDraws& draws, Batch& batch);
  /// Applies the sum of the multiplier symbols to the wins of the spins that do not go on, so it must see each such
  /// spin just once. If the sum is kept, or the wins are kept or listed, it only records the sum.
  void sum_multipliers(Batch& batch) const;

 private:
  const Faces& faces_;
  Isa isa_;
  /// The faces that wait for a value, in the order in which they draw: the multiplier symbol's, then the wilds'.
  std::vector<SoughtFaces> waiting_;
  /// For each such face, its choice of a face with a value on each reel.
  std::vector<std::vector<Choice>> choices_;
  std::vector<std::size_t> reel_of_plane_;
  /// The values of the multiplier symbol's faces, which are the last.
  std::array<std::uint32_t, 256> multipliers_{};
  /// The same as bytes, from the last face before those on, so that few shuffles find them.
  Face first_summed_ = 0;
  SoughtFaces small_multipliers_;
  std::vector<LaneCell> found_;
};

}  // namespace longrun::slot::lanes
