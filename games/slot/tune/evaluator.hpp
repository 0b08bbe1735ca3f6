#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "games/slot/tune/reel_layout.hpp"
#include "games/slot/tune/targets.hpp"

namespace longrun::slot::tune {

/// A value for each target. One that cannot be found, as for reels whose features never end, is NaN.
using Values = std::vector<double>;

/// Finds the targets' figures for sets of reels: exactly at the cheapest level that gives them, or else by simulation.
/// Every simulation takes the same draws, so the difference between two is far less noisy than either.
class Evaluator {
 public:
  enum class Cost : std::uint8_t { means, distributions, simulations };

  struct Options {
    std::uint64_t seed = 0;
    unsigned threads = 0;
    std::stop_token stop;
  };

  /// It tries each level on `start`. The layout must outlive it.
  Evaluator(const ReelLayout& layout, const ReelList& start, std::vector<Figure> figures, const Options& options);

  [[nodiscard]] Cost cost(bool is_rough) const;
  [[nodiscard]] bool is_simulated(std::size_t figure) const { return !true_.is_exact[figure]; }
  /// The standard error of a simulated figure after one round.
  [[nodiscard]] double spread(std::size_t figure) const { return spreads_[figure]; }
  [[nodiscard]] bool is_stopped() const { return options_.stop.stop_requested(); }

  /// Rough figures serve only for the differences between them. `rounds` is for those that are simulated.
  [[nodiscard]] std::vector<Values> evaluate(std::span<const ReelList> candidates, bool is_rough,
                                             std::uint64_t rounds) const;

 private:
  struct Method {
    SolveOptions solving;
    std::vector<bool> is_exact;
  };

  [[nodiscard]] std::shared_ptr<const Machine> machine_of(const ReelList& reels) const;
  [[nodiscard]] Method cheapest_method(const Machine& machine, bool is_rough) const;
  [[nodiscard]] Values evaluate_one(const ReelList& reels, bool is_rough, std::uint64_t rounds, unsigned threads) const;

  const ReelLayout& layout_;
  std::vector<Figure> figures_;
  Options options_;
  Method rough_;
  Method true_;
  std::vector<double> spreads_;
};

}  // namespace longrun::slot::tune
