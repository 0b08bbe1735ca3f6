#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/slot/tune/tuner.hpp"

namespace longrun::slot::tune {

inline constexpr std::string_view unseen_wins = "no max_win limits the wins that were never seen, so it may be higher";

/// What one bet of a game comes to.
struct BetReview {
  /// It is empty in a game with no choice of bets.
  std::string bet;
  /// These are its exact figures.
  std::vector<Metric> metrics;
  /// It is exact, or else estimated from a run. After a stop it may be neither.
  Metric rtp;
  /// There is one for each of the game's claims about the bet.
  std::vector<Check> checks;
  /// Whether it returns at most 100%.
  Verdict keeps_edge = Verdict::skipped;
};

/// Solves every bet in the game's order, and plays those whose return or claims that and the variant's own figures
/// leave open.
std::vector<BetReview> review_bets(const Ruleset& rules, const TuneRequest& request, const Variant& variant = {});

/// Reels are shared, so tuning one bet moves the others. This reports where each has come to.
class BetReturns {
 public:
  /// Both must outlive it.
  BetReturns(const Tuner& tuner, const TuneRequest& request) : tuner_(tuner), request_(request) {}

  /// Adds a table of the returns, the checks of the claims, and a check that no bet was pushed over 100%.
  void report(const std::vector<BetReview>& reviews, const Variant& variant, Findings& findings,
              std::vector<std::string>& warnings);

 private:
  const Metric& first_return(std::size_t bet);

  const Tuner& tuner_;
  const TuneRequest& request_;
  /// They are worked out only once a bet may be over 100%.
  std::vector<BetReview> first_;
};

}  // namespace longrun::slot::tune
