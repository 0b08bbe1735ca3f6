#pragma once

#include <cstdint>

#include "longrun/analysis/exact.hpp"

namespace longrun {

struct CountTails {
  double at_least = 1;
  double at_most = 1;
  const char* method = "";

  /// Twice the smaller tail.
  [[nodiscard]] double p_value() const;
};

/// How likely a count this high, and this low, is among `trials` independent events.
CountTails count_tails(std::uint64_t count, std::uint64_t trials, const Exact& probability);

}  // namespace longrun
