#pragma once

// The distribution of the whole win of the rounds that reach free spins. Free spins are a branching process: the
// generating function t of what one free spin wins, with all that it leads to, solves t = sum of Y_b t^b over awards b.

#include <optional>
#include <vector>

#include "games/slot/exact/spin_distribution.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

/// P(a round wins x credits or more) <= scale * exp(-rate * x).
struct TailBound {
  double scale = 1;
  double rate = 0;
};

/// The chance of reaching free spins and winning 0, `step`, 2 `step`... credits in all.
struct FeatureMasses {
  std::uint64_t step = 1;
  /// Either whole numbers over `denominator`...
  std::vector<Integer> weights;
  Integer denominator;
  /// ...or numbers whose errors add up to at most `error_bound`.
  std::vector<double> probabilities;
  double error_bound = 0;
};

class FeatureDistribution {
 public:
  /// `triggers` holds the results of the paid spin that lead to free spins, and may not be empty.
  FeatureDistribution(SpinDistribution triggers, SpinDistribution free);

  /// For wins below `limit` credits: in fractions if they exist and are not huge. Nothing if there are over 2^21 steps.
  [[nodiscard]] std::optional<FeatureMasses> masses_below(std::uint64_t limit) const;

  /// Every win but those rarer than about 1e-18, on a grid of about 100,000 points. Where that is coarser than the
  /// wins, each is split between its two neighbours, which keeps the mean and can only widen the distribution.
  [[nodiscard]] std::vector<PointMass> point_masses() const;

  /// The Chernoff bound that is tightest at `credits`.
  [[nodiscard]] TailBound tail_bound(double credits) const;

  /// The chance of reaching free spins and winning nothing.
  [[nodiscard]] Exact chance_of_nothing() const;

  /// Nothing if retriggers leave the win unbounded.
  [[nodiscard]] std::optional<Integer> largest_win() const;

  /// Every win is a multiple of this.
  [[nodiscard]] std::uint64_t step() const { return step_; }

 private:
  [[nodiscard]] bool retriggers() const { return mean_retrigger_ > 0; }

  SpinDistribution triggers_;
  SpinDistribution free_;
  std::uint64_t step_ = 0;
  double mean_retrigger_;
  // The generating function at real points, worked out once.
  std::vector<TailBound> tail_bounds_;
};

}  // namespace longrun::slot
