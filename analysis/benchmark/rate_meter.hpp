#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "longrun/engine/job.hpp"

namespace longrun {

/// Times a generator's kernel on the runner's threads, and keeps its best rate: other work can only slow it down.
class RateMeter final : public Job {
 public:
  RateMeter(std::function<std::unique_ptr<Kernel>()> make, unsigned threads)
      : make_(std::move(make)), threads_(threads) {}

  /// Takes one timing of about `seconds`. Returns false, and discards the timing, if it was stopped.
  bool measure(double seconds, const std::stop_token& stop);

  /// Items a second, on all threads together.
  [[nodiscard]] std::optional<double> best_rate() const { return best_rate_; }

  [[nodiscard]] TallyShape tally_shape() const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa /*isa*/) const override { return make_(); }
  [[nodiscard]] bool keeps_doublings() const override { return false; }

 private:
  std::function<std::unique_ptr<Kernel>()> make_;
  unsigned threads_;
  std::optional<double> best_rate_;
};

}  // namespace longrun
