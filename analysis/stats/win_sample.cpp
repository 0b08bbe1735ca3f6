#include "analysis/stats/win_sample.hpp"

#include "longrun/engine/game.hpp"

namespace longrun {

Sample win_sample(const Measure& measure, const Tally& tally, Ceiling ceiling) {
  const double unit = to_double(measure.unit);
  SampleTail tail{.ceiling = {.value = ceiling.value * unit, .is_assumed = ceiling.is_assumed}};
  // The higher powers add up to the most if all of the sum of squares comes from wins as large as the largest.
  if (const auto largest = static_cast<double>(tally.largest.win); largest > 0) {
    tail.sizes = {
        {.size = largest * unit, .count = to_integer(tally.sums.at(win_square_sum)).get_d() / (largest * largest)}};
  }
  Sample sample = sample_of(measure, tally);
  sample.tail = tail;
  return sample;
}

}  // namespace longrun
