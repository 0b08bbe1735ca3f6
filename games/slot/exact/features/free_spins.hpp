#pragma once

#include <array>
#include <optional>
#include <vector>

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/model/credits.hpp"

namespace longrun::slot {

/// The sums of p, p x and p x^2 over some of the wins x.
using Moments = std::array<Exact, 3>;

/// The chance of reaching a feature and winning 0, `step`, 2 `step`... credits in all.
struct FeatureMasses {
  std::uint64_t step = 1;
  /// The chances are these whole numbers over `denominator`, if there are any.
  std::vector<Integer> weights;
  Integer denominator;
  /// Otherwise they are these numbers, whose errors add up to at most `error_bound`.
  std::vector<double> probabilities;
  double error_bound = 0;
};

/// A round whose only feature is independent spins, with no limit on their number. That is a branching process, and
/// it is simple enough for figures in fractions.
struct FreeSpins {
  /// What a spin wins, and the free spins that it awards.
  struct Yield {
    Credits credits = 0;
    std::uint64_t spins = 0;

    auto operator<=>(const Yield&) const = default;
  };

  /// The paid spin's yields that award free spins, and all those of a free spin.
  Chances<Yield> start;
  Chances<Yield> spin;

  // The free spins must end on average.

  /// The mean number of free spins in a round.
  [[nodiscard]] Fraction spins_in_round() const;

  [[nodiscard]] Moments moments() const;

  /// Nothing if a free spin that wins no credits can retrigger, since the chance is then the root of a polynomial.
  [[nodiscard]] std::optional<Fraction> chance_of_nothing() const;

  /// The first `count` masses in whole numbers. Nothing if the spins retrigger, or if the numbers would be huge.
  [[nodiscard]] std::optional<FeatureMasses> masses(std::uint64_t step, std::size_t count) const;
};

}  // namespace longrun::slot
