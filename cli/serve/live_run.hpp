#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <vector>

#include "longrun/analysis/simulation.hpp"

namespace longrun::cli::serve {

/// The observed return after some rounds.
struct Estimate {
  std::uint64_t rounds = 0;
  double rtp = 0;
};

/// Is given the estimates at doubling round counts, and then the latest one.
using EstimateListener = std::function<void(const std::vector<Estimate>&)>;

/// Gives the same report as `simulate`, and calls `listen` about ten times a second on the way. Threads finish their
/// blocks out of order, so only the last call's estimates depend on the seed alone.
Report simulate_live(const Experiment& experiment, const RunPlan& plan, const std::atomic<bool>& stop,
                     const EstimateListener& listen);

}  // namespace longrun::cli::serve
