#pragma once

#include <memory>
#include <variant>

#include "analysis/stats/precision.hpp"
#include "engine/run/block_executor.hpp"
#include "engine/state/run_state.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {

/// What was asked of `run` or `session`. Its games are `checked()`, and a session has at least one strategy.
using RunSpec = std::variant<RunRequest, SessionRequest>;

/// These bytes are part of the state file's format, and leave out the length that was asked for. Only a run that goes
/// on until its interval is narrow enough is given a `precision`.
std::string run_spec_bytes(const RunSpec& spec, std::optional<double> precision);

/// Throws InputError if the bytes are no run spec.
RunSpec run_spec_of_bytes(std::string_view bytes);

/// The spec's `precision`, without the time that it takes to read its games.
std::optional<double> precision_in_spec(std::string_view bytes);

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

/// Rank 0's side of one run. The cluster must outlive it.
std::unique_ptr<BlockExecutor> make_cluster_executor(Cluster& cluster);

}  // namespace longrun
