#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "longrun/games/ruleset.hpp"

namespace longrun {

/// The run that a game is solved for. Its figures depend on the rounds alone, unless it is stopped.
struct RunSize {
  std::uint64_t rounds = 0;
  /// 0 means all.
  unsigned threads = 0;
  const std::atomic<bool>* stop = nullptr;
};

/// A Ruleset whose solving can take long derives from this too.
class StoppableSolver {
 public:
  virtual ~StoppableSolver() = default;

  /// As `Ruleset::experiment`. Once `stop` is true, the model may lack figures that the game has.
  [[nodiscard]] virtual Experiment experiment_until(const std::string& bet, const std::atomic<bool>& stop) const = 0;

  /// `experiment` and `breakdown` spend only as long on solving as a short run is worth. Given what one of them
  /// returned, this does the same for a run of that size. Nothing if that would know no more.
  [[nodiscard]] virtual std::optional<Experiment> solve_further(const Experiment& /*known*/,
                                                                const RunSize& /*size*/) const {
    return std::nullopt;
  }
};

/// Gives the experiment the figures that a run of that size is worth. It keeps its claims, and all else if it is
/// stopped.
void solve_for_run(const Ruleset& rules, const RunSize& size, Experiment& experiment);

}  // namespace longrun
