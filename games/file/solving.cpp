#include "longrun/games/solving.hpp"

#include <utility>

#include "games/file/stoppable_solver.hpp"

namespace longrun {

std::optional<Experiment> solve_experiment(const Ruleset& rules, const std::string& bet,
                                           const std::atomic<bool>& stop) {
  const auto* stoppable = dynamic_cast<const StoppableSolver*>(&rules);
  Experiment experiment = stoppable != nullptr ? stoppable->experiment_until(bet, stop) : rules.experiment(bet);
  return stop ? std::nullopt : std::optional(std::move(experiment));
}

}  // namespace longrun
