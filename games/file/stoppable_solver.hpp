#pragma once

#include <atomic>
#include <string>

#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// A Ruleset whose solving can take long derives from this too.
class StoppableSolver {
 public:
  virtual ~StoppableSolver() = default;

  /// As `Ruleset::experiment`. Once `stop` is true, the model may lack figures that the game has.
  [[nodiscard]] virtual Experiment experiment_until(const std::string& bet, const std::atomic<bool>& stop) const = 0;
};

}  // namespace longrun
