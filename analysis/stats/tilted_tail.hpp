#pragma once

#include <vector>

#include "longrun/analysis/model.hpp"

namespace longrun {

/// Moves each run of nearby point masses out to its two ends, keeping its mean. That can only raise a Chernoff bound,
/// raises the variance by under 1e-4 of itself, and cuts a slot's 100,000 point masses to about 1,000.
std::vector<PointMass> coarsened(const std::vector<PointMass>& point_masses);

/// The upper tail of a sum of independent draws, by exponential tilting. `excess` is the sum less its mean. An object
/// is for one thread at a time.
class TiltedTail {
 public:
  /// `point_masses` are in rising order, have mean 0, and number at least two.
  TiltedTail(const std::vector<PointMass>& point_masses, double draws);

  /// An upper bound on P(sum >= excess) that always holds: the better of Chernoff's and Cantelli's.
  [[nodiscard]] double bound(double excess) const;

  /// Barndorff-Nielsen's saddlepoint approximation to the same probability.
  [[nodiscard]] double saddlepoint(double excess) const;

  /// Lyapunov's ratio for the sum when tilted towards `excess`. The saddlepoint's relative error is of this order.
  [[nodiscard]] double lyapunov_ratio(double excess) const;

  /// The standard deviation of the sum.
  [[nodiscard]] double deviation() const { return deviation_; }

 private:
  struct Tilt {
    double theta = 0;
    double log_mgf = 0;
    double mean = 0;
    double variance = 0;
  };

  [[nodiscard]] Tilt tilt_at(double theta) const;
  [[nodiscard]] Tilt tilt_towards(double excess) const;

  std::vector<PointMass> point_masses_;
  double draws_;
  double deviation_;
  // A search asks for ever closer excesses, so Newton's method starts from the last answer.
  mutable Tilt last_;
};

}  // namespace longrun
