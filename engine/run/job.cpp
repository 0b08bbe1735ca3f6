#include "longrun/engine/job.hpp"

#include <algorithm>
#include <bit>

namespace longrun {
namespace {

// All threads share the run's count, so a thread adds to it only once its own has grown by about a hundredth.
std::uint64_t rounds_told(std::uint64_t counted) {
  const int dropped_bits = std::max(0, 57 - std::countl_zero(counted));
  return counted >> dropped_bits << dropped_bits;
}

}  // namespace

void BlockWatch::count_round() {
  if (rounds_under_way_ == nullptr) {
    return;
  }
  ++counted_;
  if (rounds_told(counted_) == counted_) {
    *rounds_under_way_ += counted_ - rounds_told(counted_ - 1);
  }
}

void BlockWatch::uncount_rounds() {
  if (counted_ > 0) {
    *rounds_under_way_ -= rounds_told(std::exchange(counted_, 0));
  }
}

void BlockWatch::abandon_if_late() {
  constexpr std::chrono::milliseconds time_to_finish(300);
  const auto now = std::chrono::steady_clock::now();
  stopped_at_ = stopped_at_.value_or(now);
  if (now - *stopped_at_ > time_to_finish) {
    throw BlockAbandoned();
  }
}

}  // namespace longrun
