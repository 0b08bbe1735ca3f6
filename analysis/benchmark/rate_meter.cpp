#include "analysis/benchmark/rate_meter.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>

#include "analysis/benchmark/generators.hpp"
#include "engine/run/blocks.hpp"

namespace longrun {

bool RateMeter::measure(double seconds, const std::stop_token& stop) {
  using Seconds = std::chrono::duration<double>;
  // The first timing ends at a deadline. Later ones know how much work fits, so their threads finish together.
  std::uint64_t blocks = max_rounds / block_rounds();
  const auto start = RunClock::now();
  auto deadline = start + std::chrono::duration_cast<RunClock::duration>(Seconds(seconds));
  if (best_rate_) {
    const double blocks_a_thread = std::ceil(*best_rate_ * seconds / static_cast<double>(block_rounds() * threads_));
    blocks = std::min(blocks, static_cast<std::uint64_t>(blocks_a_thread) * threads_);
    deadline = RunClock::time_point::max();
  }
  const Played played = play_blocks(*this, {.rounds = blocks * block_rounds(), .threads = threads_, .stop = stop},
                                    {.end = blocks}, deadline);
  const Seconds taken = RunClock::now() - start;
  if (played.segments.empty() || stop.stop_requested()) {
    return false;
  }
  const auto items = static_cast<double>(played.segments.front().counts[items_made_count]);
  best_rate_ = std::max(best_rate_.value_or(0), items / taken.count());
  return true;
}

TallyShape RateMeter::tally_shape() const {
  TallyShape shape;
  shape.add_counts("items", items_sample_count + 1);
  return shape;
}

}  // namespace longrun
