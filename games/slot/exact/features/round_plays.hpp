#pragma once

// Features that start features are a linear system: each play is started by the paid spin, or by other plays.

#include <map>
#include <optional>
#include <vector>

#include "games/slot/exact/features/play_means.hpp"

namespace longrun::slot {

struct RoundPlay {
  PlayMeans means;
  /// How often a round plays it, if that is known.
  std::optional<Exact> times;
  /// How often the paid spin, or the bet itself, starts it.
  double first_times = 0;
};

struct RoundPlays {
  /// These are the plays that are known to be possible.
  std::map<AwardSize, RoundPlay> plays;
  /// For each feature, whether something that is not known may start it.
  std::vector<bool> is_uncertain;
  /// A feature that, through others or by its own prizes, starts itself at least once on average, and how often.
  std::optional<std::pair<std::size_t, double>> endless;
};

/// `first` has the mean awards of a round's start, if they are known. Past `max_plays` different plays, the rest are
/// taken to start nothing and have no figures, so `endless` may then miss a feature but never names one wrongly.
RoundPlays solve_plays(const Machine& machine, const Bet& bet,
                       const std::optional<std::map<AwardSize, Fraction>>& first, SpinSolver& spins,
                       std::size_t max_plays = SIZE_MAX);

}  // namespace longrun::slot
