#include "longrun/engine/job.hpp"

namespace longrun {

void BlockWatch::count_round() {
  if (rounds_under_way_ != nullptr) {
    ++*rounds_under_way_;
    ++counted_;
  }
}

void BlockWatch::uncount_rounds() {
  if (counted_ > 0) {
    *rounds_under_way_ -= std::exchange(counted_, 0);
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
