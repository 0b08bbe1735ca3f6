#include <algorithm>
#include <mutex>

#include "analysis/stats/measures.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {
namespace {

// The blocks that all threads have finished so far.
class RunningTotal {
 public:
  /// `opening` is a run of the first block, whose doublings the total itself cannot see.
  RunningTotal(const Job& job, const RunResult& opening) {
    so_far_.total = job.empty_tally();
    so_far_.doublings = opening.doublings;
  }

  void add(const Tally& block) {
    const std::lock_guard lock(mutex_);
    if (so_far_.total.rounds >= next_doubling_) {
      so_far_.doublings.push_back(so_far_.total);
      next_doubling_ = 2 * so_far_.total.rounds;
    }
    so_far_.total.merge(block);
  }

  [[nodiscard]] RunResult so_far() const {
    const std::lock_guard lock(mutex_);
    return so_far_;
  }

 private:
  mutable std::mutex mutex_;
  RunResult so_far_;
  std::uint64_t next_doubling_ = 1;
};

class LiveKernel final : public Kernel {
 public:
  LiveKernel(const Job& job, Isa isa, RunningTotal& total)
      : kernel_(job.make_kernel(isa)), empty_(job.empty_tally()), total_(total) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    block_tally_ = empty_;
    kernel_->play(block, rounds, block_tally_, watch);
    tally.merge(block_tally_);
    block_tally_.rounds = rounds;
    total_.add(block_tally_);
  }

 private:
  std::unique_ptr<Kernel> kernel_;
  Tally empty_;
  Tally block_tally_;
  RunningTotal& total_;
};

class LiveJob final : public Job {
 public:
  LiveJob(const Job& job, RunningTotal& total) : job_(job), total_(total) {}

  [[nodiscard]] TallyShape tally_shape() const override { return job_.tally_shape(); }
  [[nodiscard]] std::uint64_t block_rounds() const override { return job_.block_rounds(); }
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override {
    return std::make_unique<LiveKernel>(job_, isa, total_);
  }

 private:
  const Job& job_;
  RunningTotal& total_;
};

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
  RunningTotal total(game, run(game, {.rounds = std::min(plan.rounds, game.block_rounds()),
                                      .seed = plan.seed,
                                      .isa = plan.isa,
                                      .stop = plan.stop}));
  RunPlan live = plan;
  live.on_progress = [&](std::uint64_t rounds) {
    listen(estimates_of(total.so_far(), rtp));
    if (plan.on_progress) {
      plan.on_progress(rounds);
    }
  };
  const RunResult result = run(LiveJob(game, total), live);
  listen(estimates_of(result, rtp));
  return analyse(experiment, plan, result, options);
}

}  // namespace longrun
