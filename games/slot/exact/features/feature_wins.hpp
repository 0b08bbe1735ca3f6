#pragma once

#include <optional>
#include <vector>

#include "games/slot/exact/features/feature_graph.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

// `length` is at least the mean number of steps in a round that plays a feature, and in any one play. Rounding errors
// grow with it. Each of these is absent if its equations take too long to settle.

/// The chance of reaching a feature and winning nothing in the whole round.
std::optional<Exact> chance_of_dry_features(const FeatureGraph& graph, double length);

/// The chance that a round plays this feature.
std::optional<Exact> chance_of_playing(const FeatureGraph& graph, std::size_t feature, double length);

std::optional<Moments> graph_moments(const FeatureGraph& graph, double length);

/// Plain free spins are cheap and their errors are small. So with the default `max_work` they get the largest
/// transforms, and every figure is given.
inline bool is_solved_in_full(const FeatureGraph& graph, std::uint64_t max_work) {
  return graph.free_spins && max_work >= SolveOptions().max_work;
}

struct TransformGrid {
  std::uint64_t step = 1;
  /// The masses wanted, and the power of two, no smaller, that the transform wraps round at.
  std::size_t count = 0;
  std::size_t size = 0;
  /// A bound on the chance of a win of `size` steps or more.
  double mass_beyond = 0;
};

/// P(a round wins x credits or more) <= scale * exp(-rate * x).
struct TailBound {
  double scale = 1;
  double rate = 0;
};

/// The distribution of the whole win, with no cap, of the rounds that reach a feature. Its chances add up to that of
/// reaching one.
class FeatureWins {
 public:
  /// Nothing if the moments are absent, or if `max_work` allows no transform of any use.
  static std::optional<FeatureWins> of(FeatureGraph graph, double length, std::uint64_t max_work);

  [[nodiscard]] const FeatureGraph& graph() const { return graph_; }
  [[nodiscard]] const Moments& moments() const { return moments_; }
  [[nodiscard]] Exact chance_of_nothing() const;
  /// Every win is a multiple of this.
  [[nodiscard]] std::uint64_t step() const { return step_; }
  /// Nothing if there is no limit, or it is not known.
  [[nodiscard]] const std::optional<Integer>& largest_win() const { return largest_win_; }
  /// No transform is larger than this power of two.
  [[nodiscard]] std::size_t transform_limit() const { return transform_limit_; }

  /// Gives the chances of the wins below `limit` credits, in fractions if those exist and are not huge. It gives
  /// nothing if there are too many steps.
  [[nodiscard]] std::optional<FeatureMasses> masses_below(std::uint64_t limit) const;

  /// Every win but those rarer than about 1e-18, on a grid of about 100,000 points. Where that is coarser than the
  /// wins, each is split between its two neighbours, which keeps the mean and can only widen the distribution.
  [[nodiscard]] std::vector<PointMass> point_masses() const;

  /// The Chernoff bound that is tightest at `credits`.
  [[nodiscard]] TailBound tail_bound(double credits) const;

  /// The same game with the win of each spin and prize rounded, down or up, to a multiple of `step`.
  [[nodiscard]] FeatureWins rounded(std::uint64_t step, bool up) const;

 private:
  FeatureWins(FeatureGraph graph, double length, std::size_t transform_limit);

  [[nodiscard]] FeatureMasses transform(const TransformGrid& grid) const;

  FeatureGraph graph_;
  double length_;
  std::size_t transform_limit_;
  Moments moments_;
  std::uint64_t step_ = 0;
  std::optional<Integer> largest_win_;
  // These are the generating function at real points.
  std::vector<TailBound> tail_bounds_;
};

}  // namespace longrun::slot
