#pragma once

#include "analysis/stats/precision.hpp"
#include "engine/state/run_state.hpp"
#include "games/run/run_spec.hpp"

namespace longrun {

/// A run spec made ready: the job to play, and the report on what that came to.
class Task {
 public:
  virtual ~Task() = default;

  [[nodiscard]] virtual const Job& job() const = 0;
  [[nodiscard]] virtual JobIdentity identity() const = 0;
  /// The rounds to play if nothing else sets their number.
  [[nodiscard]] virtual std::uint64_t default_length() const = 0;

  /// The rounds that give the return to ± `precision`, or nothing if only the run can tell.
  [[nodiscard]] virtual std::optional<std::uint64_t> rounds_for(double precision) const = 0;
  /// For a run of that second kind.
  [[nodiscard]] virtual PrecisionReached reached(double /*precision*/, const Tally& /*total*/) const {
    return {.is_over = true};
  }

  /// Works out whatever more a report on that many rounds is worth. A later call must not be for fewer.
  virtual void solve_for(const RunPlan& /*plan*/) {}

  /// A stop gives up any long exact solving.
  [[nodiscard]] virtual Report report(const RunPlan& plan, const RunResult& result) const = 0;
};

/// Throws InputError now for anything that would spoil the report after a long run.
std::unique_ptr<Task> prepare(const RunSpec& spec);

}  // namespace longrun
