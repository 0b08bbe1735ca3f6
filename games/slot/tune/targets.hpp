#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/exact/bet_figures.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::slot::tune {

/// A figure of a bet that can be tuned.
struct Figure {
  enum class Kind : std::uint8_t { rtp, hit_frequency, std_dev, feature_odds, feature_rtp, win_chance };

  /// It is as the user wrote it.
  std::string name;
  Kind kind = Kind::rtp;
  std::size_t feature = 0;
  std::string feature_name;
  /// A range of wins is a run of buckets.
  std::size_t first_bucket = 0;
  std::size_t end_bucket = 0;

  [[nodiscard]] Style style() const;
  /// With `is_rough`, a figure that is quicker to find and moves in the same way will do.
  [[nodiscard]] std::optional<double> exact(const BetFigures& figures, const Bet& bet, bool is_rough) const;
  [[nodiscard]] std::optional<double> exact(const Model& model) const;
  /// Its estimate from a run of a game with this model.
  [[nodiscard]] Metric observed(const Model& model, const Tally& tally, double confidence) const;
  /// Whether it is for each unit of the bet's cost.
  [[nodiscard]] bool is_per_cost() const {
    return kind == Kind::rtp || kind == Kind::std_dev || kind == Kind::feature_rtp;
  }
};

struct Target {
  Figure figure;
  /// A place among the game's bets.
  std::size_t bet = 0;
  /// The figure's, after the name of its bet unless that is the one which was chosen.
  std::string name;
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
  [[nodiscard]] bool is_odds() const { return figure.kind == Figure::Kind::feature_odds; }
  [[nodiscard]] std::string words() const;
  /// Its name for people, such as "Return, bet 'buy'".
  [[nodiscard]] std::string label() const;
};

/// The names of a game's bets. One that has no choice of bets has just "base".
std::vector<std::string> bet_names(const Ruleset& rules);

/// One list for each variant. A target that names no bet is for `bet`. If that is "all", a return is for every bet that
/// has none of its own, and any other figure for the first. Throws InputError for a target that cannot be read.
std::vector<std::vector<Target>> read_targets(const std::vector<std::string>& texts, const Ruleset& rules,
                                              const std::string& bet);

}  // namespace longrun::slot::tune
