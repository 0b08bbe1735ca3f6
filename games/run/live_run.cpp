#include "analysis/stats/measures.hpp"
#include "engine/run/blocks.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {
namespace {

std::vector<ReturnEstimate> estimates_of(const RunResult& result, const Measure& rtp) {
  std::vector<ReturnEstimate> estimates;
  if (result.total.rounds > 0) {
    for (const Tally& tally : result.doublings) {
      estimates.push_back({.rounds = tally.rounds, .rtp = sample_of(rtp, tally).mean()});
    }
    estimates.push_back({.rounds = result.total.rounds, .rtp = sample_of(rtp, result.total).mean()});
  }
  return estimates;
}

}  // namespace

Report simulate_live(const Experiment& experiment, const RunPlan& plan, const EstimateListener& listen,
                     const CheckOptions& options) {
  // A report on no rounds meets any fault in the options and claims before a long run.
  analyse(experiment, {}, {.total = experiment.game->empty_tally()}, options);
  const Measure& rtp = experiment.model.measures.front();
  const RunResult result =
      run(*experiment.game, plan, [&](const RunResult& so_far) { listen(estimates_of(so_far, rtp)); });
  listen(estimates_of(result, rtp));
  return analyse(experiment, plan, result, options);
}

}  // namespace longrun
