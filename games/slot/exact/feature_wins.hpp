#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// The sums of p, p x and p x^2 over some of the wins x.
using Moments = std::array<Exact, 3>;

/// The chance of reaching a feature and winning 0, `step`, 2 `step`... credits in all.
struct FeatureMasses {
  std::uint64_t step = 1;
  /// Either whole numbers over `denominator`...
  std::vector<Integer> weights;
  Integer denominator;
  /// ...or numbers whose errors add up to at most `error_bound`.
  std::vector<double> probabilities;
  double error_bound = 0;
};

struct TransformGrid {
  std::uint64_t step = 1;
  /// The masses wanted, and the power of two, no smaller, that the transform wraps round at.
  std::size_t count = 0;
  std::size_t size = 0;
  /// A bound on the chance of a win of `size` steps or more.
  double mass_beyond = 0;
};

/// No transform is larger than this.
inline constexpr std::size_t max_transform_size = std::size_t{1} << 22U;

/// The whole win, with no cap, of the rounds that reach a feature. Its chances add up to that of reaching one.
class FeatureWins {
 public:
  virtual ~FeatureWins() = default;

  [[nodiscard]] virtual Moments moments() const = 0;
  [[nodiscard]] virtual Exact chance_of_nothing() const = 0;
  /// The sum of p exp(rate x), if it is finite.
  [[nodiscard]] virtual std::optional<double> exponential_moment(double rate) const = 0;

  /// Every win is a multiple of this.
  [[nodiscard]] virtual std::uint64_t step() const = 0;
  /// The most that one spin or prize wins.
  [[nodiscard]] virtual std::uint64_t largest_part() const = 0;
  /// No round wins more. Nothing if there is no such bound.
  [[nodiscard]] virtual std::optional<Integer> largest_win() const = 0;

  /// The first `count` masses in whole numbers, if those can be had.
  [[nodiscard]] virtual std::optional<FeatureMasses> fractions(std::size_t /*count*/) const { return std::nullopt; }
  /// The grid's size is at most `transform_limit()`, which is a power of two.
  [[nodiscard]] virtual FeatureMasses transform(const TransformGrid& grid) const = 0;
  [[nodiscard]] virtual std::size_t transform_limit() const { return max_transform_size; }

  /// The same game with the win of each spin and prize rounded, down or up, to a multiple of `step`.
  [[nodiscard]] virtual std::unique_ptr<FeatureWins> rounded(std::uint64_t step, bool up) const = 0;
};

constexpr std::uint64_t rounded_to(std::uint64_t credits, std::uint64_t step, bool up) {
  return (credits + (up ? step - 1 : 0)) / step * step;
}

}  // namespace longrun::slot
