#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/stats/tilted_tail.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun {

/// The distribution of a measure's sum over many rounds. `excess` is that sum less its mean.
/// It uses a saddlepoint where the sum is near normal, else a convolution where that fits, else a bound.
class SumDistribution {
 public:
  enum class Method : std::uint8_t { constant, convolution, saddlepoint, bound };

  /// A quick convolution may round each round's value by up to a quarter of its deviation, and is many times faster.
  enum class Grid : std::uint8_t { fine, quick };

  /// `forced` overrides the choice of method, so that one can be tested against another.
  SumDistribution(const Distribution& distribution, std::uint64_t rounds, std::optional<Method> forced = std::nullopt,
                  Grid grid = Grid::fine);

  [[nodiscard]] double at_least(double excess) const { return tail(excess, true); }
  [[nodiscard]] double at_most(double excess) const { return tail(-excess, false); }

  /// The p-value is twice the smaller tail.
  [[nodiscard]] double p_value(double excess) const;

  /// The least distance from its mean that the sum keeps within, with this probability.
  [[nodiscard]] double half_width(double confidence) const;

  /// The least excess, up or down, past which that one tail is at most `probability`.
  [[nodiscard]] double reach(double probability, bool upward) const;

  /// The furthest excess short of `reach` that the distribution's steps allow. It is negative if it lies the other way.
  [[nodiscard]] double last_within(double probability, bool upward) const;

  [[nodiscard]] Method method() const { return method_; }
  [[nodiscard]] std::string method_name() const;

 private:
  [[nodiscard]] double tail(double distance, bool upward) const;
  [[nodiscard]] double bound(double distance, bool upward) const;
  [[nodiscard]] double convolved_tail(double excess, bool upward) const;
  [[nodiscard]] double bound_reach(double probability, bool upward) const;
  bool convolve(const std::vector<PointMass>& point_masses, Grid grid);

  double rounds_;
  // The sum moves in steps of `value_step_` from `least_excess_`. A coarse convolution has a longer `step_`.
  double value_step_;
  double least_excess_ = 0;
  double step_;
  Method method_ = Method::constant;
  std::optional<TiltedTail> upper_;
  std::optional<TiltedTail> lower_;
  // This upper tail leaves out wins too rare to come up in this run, which would otherwise swamp a Chernoff bound.
  std::optional<TiltedTail> likely_upper_;
  double rare_chance_ = 0;
  // The convolution gives the chance that the excess is below `first_excess_ + i * step_`.
  std::vector<double> below_;
  double first_excess_ = 0;
  bool coarse_ = false;
};

}  // namespace longrun
