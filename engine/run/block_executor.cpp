#include "engine/run/block_executor.hpp"

namespace longrun {

class KernelPool::Lease final : public Kernel {
 public:
  Lease(const KernelPool& pool, std::unique_ptr<Kernel> kernel) : pool_(pool), kernel_(std::move(kernel)) {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() override {
    const std::lock_guard lock(pool_.mutex_);
    pool_.idle_.push_back(std::move(kernel_));
  }

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    kernel_->play(block, rounds, tally, watch);
  }
  bool play_on(Block block, std::uint64_t first, std::uint64_t end, Tally& tally, BlockWatch& watch) override {
    return kernel_->play_on(block, first, end, tally, watch);
  }

 private:
  const KernelPool& pool_;
  std::unique_ptr<Kernel> kernel_;
};

std::unique_ptr<Kernel> KernelPool::make_kernel(Isa isa) const {
  std::unique_ptr<Kernel> kernel;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    kernel = std::move(idle_.back());
    idle_.pop_back();
  }
  return std::make_unique<Lease>(*this, kernel ? std::move(kernel) : job_.make_kernel(isa));
}

}  // namespace longrun
