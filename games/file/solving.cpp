#include "longrun/games/solving.hpp"

#include <utility>

#include "games/file/stoppable_solver.hpp"

namespace longrun {

void solve_for_run(const Ruleset& rules, const RunSize& size, Experiment& experiment) {
  const auto* solver = dynamic_cast<const StoppableSolver*>(&rules);
  const auto is_stopped = [&] { return size.stop != nullptr && size.stop->load(); };
  std::optional<Experiment> fuller =
      solver != nullptr && !is_stopped() ? solver->solve_further(experiment, size) : std::nullopt;
  if (fuller && !is_stopped()) {
    fuller->claims = std::move(experiment.claims);
    experiment = std::move(*fuller);
  }
}

std::optional<Experiment> solve_experiment(const Ruleset& rules, const std::string& bet, const std::atomic<bool>& stop,
                                           std::uint64_t rounds) {
  const auto* stoppable = dynamic_cast<const StoppableSolver*>(&rules);
  Experiment experiment = stoppable != nullptr ? stoppable->experiment_until(bet, stop) : rules.experiment(bet);
  solve_for_run(rules, {.rounds = rounds, .stop = &stop}, experiment);
  return stop ? std::nullopt : std::optional(std::move(experiment));
}

}  // namespace longrun
