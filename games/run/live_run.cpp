#include <algorithm>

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
  const Game& game = *experiment.game;
  const Measure& rtp = experiment.model.measures.front();
  // The segments cannot show the doublings inside the first block.
  const RunResult opening = run(
      game,
      {.rounds = std::min(plan.rounds, game.block_rounds()), .seed = plan.seed, .isa = plan.isa, .stop = plan.stop});
  const RunResult result = run(game, plan, [&](const Segments& segments) {
    RunResult so_far{.total = game.empty_tally(), .doublings = opening.doublings};
    for (const Tally& segment : segments) {
      if (so_far.total.rounds > 0) {
        so_far.doublings.push_back(so_far.total);
      }
      so_far.total.merge(segment);
    }
    listen(estimates_of(so_far, rtp));
  });
  listen(estimates_of(result, rtp));
  return analyse(experiment, plan, result, options);
}

}  // namespace longrun
