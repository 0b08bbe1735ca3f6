#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/exact/bet_figures.hpp"

namespace longrun::slot::tune {

/// A figure of a bet that can be tuned.
struct Figure {
  enum class Kind : std::uint8_t { rtp, hit_frequency, std_dev, feature_odds, feature_rtp, win_chance };

  /// As the user wrote it.
  std::string name;
  Kind kind = Kind::rtp;
  std::size_t feature = 0;
  /// A range of wins is a run of buckets.
  std::size_t first_bucket = 0;
  std::size_t end_bucket = 0;

  [[nodiscard]] Style style() const;
  /// With `is_rough`, a figure that is quicker to find and moves in the same way will do.
  [[nodiscard]] std::optional<double> exact(const BetFigures& figures, const Bet& bet, bool is_rough) const;
  /// With its standard error.
  [[nodiscard]] std::pair<double, double> observed(const SlotGame& game, const Tally& tally) const;
};

struct Target {
  Figure figure;
  /// The value as the user wrote it.
  std::string value;
  /// A bound has only one finite end.
  double low = 0;
  double high = 0;
  /// The tolerance, which is also the unit in which misses are compared.
  double scale = 0;
  bool has_default_tolerance = true;

  /// How far outside the range a figure is, in tolerances. `margin` narrows the range by that many of them.
  [[nodiscard]] double miss(double figure_value, double margin = 0) const;
  void set_tolerance(double tolerance);
  [[nodiscard]] std::string words() const;
};

/// One list for each variant. Throws InputError for a target that cannot be read.
std::vector<std::vector<Target>> read_targets(const std::vector<std::string>& texts, const Machine& machine);

}  // namespace longrun::slot::tune
