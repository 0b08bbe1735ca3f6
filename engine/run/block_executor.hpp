#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "engine/run/blocks.hpp"

namespace longrun {

/// Plays the blocks of a long run on the threads of this process. A cluster's executor uses other processes too.
class BlockExecutor {
 public:
  virtual ~BlockExecutor() = default;

  /// It is called before the first `play`, with what another process needs to build the same job.
  virtual void send_spec(const std::string& /*spec*/) {}

  /// This does what `play_blocks` does, wherever the blocks are played.
  virtual Played play(const Job& job, const RunPlan& plan, const BlockRange& range, RunClock::time_point deadline) {
    return play_blocks(job, plan, range, deadline);
  }

  /// This tells whether the run should end early.
  [[nodiscard]] virtual bool is_stopped(const RunPlan& plan) const { return plan.stop.stop_requested(); }
};

/// A job whose kernels outlive each call of `play_blocks`, and so keep what they have learnt. It serves one `Isa`.
class KernelPool final : public Job {
 public:
  explicit KernelPool(const Job& job) : job_(job) {}

  [[nodiscard]] TallyShape tally_shape() const override { return job_.tally_shape(); }
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;
  [[nodiscard]] std::uint64_t block_rounds() const override { return job_.block_rounds(); }
  [[nodiscard]] bool keeps_doublings() const override { return job_.keeps_doublings(); }

 private:
  class Lease;

  const Job& job_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Kernel>> idle_;
};

}  // namespace longrun
