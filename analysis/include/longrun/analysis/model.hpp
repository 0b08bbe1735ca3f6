#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "longrun/analysis/exact.hpp"
#include "longrun/analysis/report.hpp"
#include "longrun/engine/cycles.hpp"

namespace longrun {

class TallyReader;

/// One way for a round to end. A game's outcomes partition its rounds.
struct Outcome {
  std::string name;
  /// All that comes back, stake included, in bets. Absent if it varies within the outcome.
  std::optional<Fraction> pay;
  std::optional<Exact> probability;
  bool hit = false;
  /// All that is staked, in bets. It is more than 1 after a raise, a double or a split.
  Fraction stake = 1;
};

struct PointMass {
  double value = 0;
  double probability = 0;
};

/// The distribution of a number that is measured in each round.
struct Distribution {
  std::vector<PointMass> point_masses;
  /// Any two values differ by a whole number of steps. 0 if there is no such step.
  double step = 0;
};

/// A number that is measured in each round. Its mean over the rounds is a metric.
struct Measure {
  std::string name;
  std::string label;
  Style style = Style::number;
  /// It is 1 or 0, so its mean is a probability.
  bool is_event = false;

  /// Its value in each outcome. If this is empty, it is read from the tally's sums, in units of `unit`.
  std::vector<Fraction> by_outcome;
  std::size_t sum = 0;
  /// If this sum is given, it is taken from `sum`, and `square_sum` is of the differences.
  std::optional<std::size_t> less_sum{};
  std::optional<std::size_t> square_sum;
  Fraction unit = 1;
  /// This is the sum of the first bets, in a game where they vary. A value's distance from 1 is then divided by their
  /// mean, and they are the bottoms of any `cycles`.
  std::optional<std::size_t> bet_sum{};

  /// What the rules say of it, as far as that is known.
  std::optional<Exact> mean;
  std::optional<Exact> variance;
  Distribution distribution;
  /// An upper bound, which allows a check when the distribution is not known.
  std::optional<double> variance_bound;

  /// If its values in different rounds depend on each other, these are its totals in each cycle, in `cycle_unit`s,
  /// over the cycle's rounds. The figures above are then those of the long run.
  std::optional<CycleSums> cycles{};
  Fraction cycle_unit = 1;
  /// What each round adds to the variance of a long total, if the rounds depend on each other and that is known.
  std::optional<double> long_run_variance{};
};

/// A part of the return, such as that from free spins.
struct ReturnSource {
  std::string label;
  /// In bets for each round. What a cap on wins takes away is negative. Absent if it is not known.
  std::optional<Exact> share;
};

/// The exact side of a game.
struct Model {
  /// In the order of the game's `Round::outcome`.
  std::vector<Outcome> outcomes;
  /// Models with the same scheme mean the same thing by an outcome's name, so their outcomes can be compared.
  std::string outcome_scheme;
  /// The outcomes are the bins of a wheel: their check is `uniformity`, and none is pooled with another.
  bool outcomes_are_bins = false;
  /// The first is `rtp`, which is a round's pay less any extra stakes. A game that has those also has `mean_stake`.
  std::vector<Measure> measures;
  /// Further exact figures that no run measures. The exact report shows them, and claims may name them.
  std::vector<Metric> figures;
  /// The worth in bets of one unit of `Round::win`. If it is given, a run's report names the round with the largest
  /// win.
  std::optional<Fraction> win_unit;
  /// What is missing from the model, and why.
  std::vector<std::string> notes;
  /// The parts that the return adds up from, for a game that has any. A report shows them if all are known.
  std::vector<ReturnSource> return_sources;
  /// Only the library's own games have one. It reads what their tallies hold besides the measures.
  std::shared_ptr<const TallyReader> reader;
  /// The most that a round can stake, in bets, if that is known.
  std::optional<Fraction> max_stake = Fraction(1);

  [[nodiscard]] bool has_extra_stakes() const { return max_stake != Fraction(1); }
  /// Whether the game carries a state from round to round.
  [[nodiscard]] bool carries() const { return measures.front().cycles.has_value(); }
};

/// The measure `rtp` of a game whose tally sums its wins, each worth `unit`.
Measure return_measure(const Fraction& unit);

/// The measure `mean_stake` of a game whose tally has the stakes at `sum`, and their squares after that.
Measure stake_measure(std::size_t sum, const Fraction& unit);

/// The measure `hit_frequency`.
Measure hit_measure(const std::vector<Outcome>& outcomes);

/// The measure `win_probability`: whether more comes back than was staked.
Measure win_measure(const std::vector<Outcome>& outcomes);

/// The model of a game whose outcomes each have a pay, and a fraction for a probability. It measures `rtp`,
/// `hit_frequency`, and `mean_stake` if any outcome has extra stakes. Throws std::invalid_argument unless the
/// probabilities add up to 1.
Model make_model(std::vector<Outcome> outcomes);

/// Fills in the mean, variance and distribution of a measure from its `by_outcome`.
Measure solve_measure(Measure measure, const std::vector<Outcome>& outcomes);

}  // namespace longrun
