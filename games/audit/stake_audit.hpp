#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "analysis/audit/logs/log_rows.hpp"
#include "analysis/stats/histogram.hpp"
#include "games/audit/auditor.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// What the audit of stakes and wins needs to know of one bet.
class StakedGame {
 public:
  struct Paid {
    /// This is a place in `outcomes`.
    std::size_t outcome = 0;
    bool is_payable = true;
  };

  virtual ~StakedGame() = default;

  /// What a row of one round shows.
  [[nodiscard]] virtual Paid read(const StakeRow& row) const = 0;

  /// The game is simulated if `rtp` has no distribution. Its outcomes must then be those of `outcomes`.
  std::shared_ptr<const Game> game;
  /// Its tally's histogram of `Round::win`. A game without one is played by its readable rules.
  std::optional<Histogram> win_sizes;
  Measure rtp;
  /// The most that a round can pay, in stakes.
  std::optional<double> cap;
  /// If this is given it is checked, and the first outcome is the only one that is no hit.
  std::optional<Measure> hit_frequency;

  /// Either all have a probability or none has.
  std::vector<OutcomeRow> outcomes;
  std::string outcome_noun;
  /// It says whether a round may win nothing, which is then the first outcome.
  bool can_lose = true;
  /// It says whether `read` knows every win that the game cannot pay.
  bool knows_pays = false;
};

/// The place of the nearest of some rising values.
inline std::size_t nearest_place(const std::vector<double>& values, double value) {
  auto nearest = std::lower_bound(values.begin(), values.end() - 1, value);
  nearest -= nearest != values.begin() && value - *(nearest - 1) < *nearest - value ? 1 : 0;
  return static_cast<std::size_t>(nearest - values.begin());
}

/// Whether a log may show this amount so, given that it may round to a cent.
inline bool is_logged_as(double amount, LoggedAmount logged) {
  return std::abs(amount - static_cast<double>(logged)) < 0.999 * static_cast<double>(logged_cent);
}

/// Reads a log of stakes and wins, and simulates the game if the log cannot be tested without that.
ReadLog read_stakes_of(const std::shared_ptr<const StakedGame>& game, LogRows& rows, const AuditRequest& request);

/// Reads a log of all that each round staked and all that came back, for a game with extra stakes. Throws InputError
/// unless each of the model's outcomes has a pay and a probability.
ReadLog read_extra_stakes_of(const Model& model, LogRows& rows, const AuditRequest& request);

}  // namespace longrun
