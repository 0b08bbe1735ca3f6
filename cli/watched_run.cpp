#include "cli/watched_run.hpp"

#include "cli/interrupt.hpp"
#include "cli/terminal.hpp"

namespace longrun::cli {

RunResult run_watched(const Job& job, const RunPlan& plan) {
  ProgressBar bar(plan.rounds);
  return run(job, plan, {.stop = &stop_on_signal(), .on_progress = [&](std::uint64_t done) { bar.show(done); }});
}

}  // namespace longrun::cli
