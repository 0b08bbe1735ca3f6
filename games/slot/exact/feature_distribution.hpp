#pragma once

#include <optional>
#include <vector>

#include "games/slot/exact/feature_wins.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

/// P(a round wins x credits or more) <= scale * exp(-rate * x).
struct TailBound {
  double scale = 1;
  double rate = 0;
};

/// The distribution of the whole win of the rounds that reach a feature.
class FeatureDistribution {
 public:
  /// The wins must outlive it.
  explicit FeatureDistribution(const FeatureWins& wins);

  /// For wins below `limit` credits: in fractions if they exist and are not huge. Nothing if there are too many steps.
  [[nodiscard]] std::optional<FeatureMasses> masses_below(std::uint64_t limit) const;

  /// Every win but those rarer than about 1e-18, on a grid of about 100,000 points. Where that is coarser than the
  /// wins, each is split between its two neighbours, which keeps the mean and can only widen the distribution.
  [[nodiscard]] std::vector<PointMass> point_masses() const;

  /// The Chernoff bound that is tightest at `credits`.
  [[nodiscard]] TailBound tail_bound(double credits) const;

 private:
  const FeatureWins& wins_;
  // The generating function at real points, worked out once.
  std::vector<TailBound> tail_bounds_;
};

}  // namespace longrun::slot
