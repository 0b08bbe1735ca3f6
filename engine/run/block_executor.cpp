#include "engine/run/block_executor.hpp"

namespace longrun {

class WarmJob::Loan final : public Kernel {
 public:
  Loan(const WarmJob& lender, std::unique_ptr<Kernel> kernel) : lender_(lender), kernel_(std::move(kernel)) {}
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() override {
    const std::lock_guard lock(lender_.mutex_);
    lender_.idle_.push_back(std::move(kernel_));
  }

  void play(Block block, std::uint64_t rounds, Tally& tally) override { kernel_->play(block, rounds, tally); }

 private:
  const WarmJob& lender_;
  std::unique_ptr<Kernel> kernel_;
};

std::unique_ptr<Kernel> WarmJob::make_kernel(Isa isa) const {
  std::unique_ptr<Kernel> kernel;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    kernel = std::move(idle_.back());
    idle_.pop_back();
  }
  return std::make_unique<Loan>(*this, kernel ? std::move(kernel) : job_.make_kernel(isa));
}

}  // namespace longrun
