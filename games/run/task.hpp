#pragma once

#include "engine/state/run_state.hpp"
#include "games/run/run_spec.hpp"

namespace longrun {

/// A run spec made ready: the job to play, and the report on what that came to.
class Task {
 public:
  virtual ~Task() = default;

  [[nodiscard]] virtual const Job& job() const = 0;
  [[nodiscard]] virtual JobIdentity identity() const = 0;

  /// The rounds that give the return to ± `precision`.
  [[nodiscard]] virtual std::uint64_t rounds_for(double precision) const = 0;

  /// Setting `stop` gives up any long exact solving.
  [[nodiscard]] virtual Report report(const RunPlan& plan, const RunResult& result,
                                      const std::atomic<bool>* stop) const = 0;
};

/// Throws InputError now for anything that would spoil the report after a long run.
std::unique_ptr<Task> prepare(const RunSpec& spec);

}  // namespace longrun
