#pragma once

// Where a session's tally keeps each strategy's counts and sums.

#include "analysis/stats/histogram.hpp"
#include "games/session/ending.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun {

/// Wealth is noted after 1, 2, 3, 4, 6, 8, 12... rounds.
inline constexpr std::size_t waypoint_count = 40;
constexpr std::uint64_t waypoint_round(std::size_t waypoint) {
  return waypoint == 0 ? 1 : (3 - (waypoint % 2)) << ((waypoint - 1) / 2);
}

/// The sessions still playing are counted after 1, 2, 5, 10, 20... rounds.
inline constexpr std::size_t milestone_count = 27;
constexpr std::uint64_t milestone_round(std::size_t milestone) {
  std::uint64_t round = 1 + ((milestone % 3) * (milestone % 3));
  for (std::size_t decade = 0; decade < milestone / 3; ++decade) {
    round *= 10;
  }
  return round;
}

struct PlayedSession {
  Ending ending = Ending::none;
  Money final_bankroll = 0;
  std::uint64_t rounds = 0;
  Money wagered = 0;
  /// The largest fall from a peak, counting the money on the table.
  Money drawdown = 0;
  /// At the waypoints that it reached before it ended.
  std::vector<Money> wealth;
};

namespace session_tally {

/// The counts start with one for each ending. Bankrolls are counted as the change from the start.
inline constexpr std::size_t ahead_count = ending_count;
inline constexpr Histogram final_bankrolls(ahead_count + 1, 11, true);
inline constexpr Histogram lengths(final_bankrolls.end(), 10, false);
/// A saved run may hold sessions that were played before the next counts were kept, so the first tells how many they
/// cover. Then come the sessions that ended broke, and those that went on past each milestone.
inline constexpr std::size_t covered_count = lengths.end();
inline constexpr std::size_t broke_count = covered_count + 1;
constexpr std::size_t past_milestone_count(std::size_t milestone) { return broke_count + 1 + milestone; }
inline constexpr Histogram drawdowns(past_milestone_count(milestone_count), 10, false);
constexpr Histogram wealth_at(std::size_t waypoint) {
  constexpr unsigned bits = 5;
  return {drawdowns.end() + (waypoint * Histogram(0, bits, true).end()), bits, true};
}
inline constexpr std::size_t count_size = wealth_at(waypoint_count - 1).end();
/// These count the sessions that ended with no more than the goal, and those that took no more than `max_rounds`. In a
/// whole tally they come after the counts of all the strategies. They are too low if a saved run did not keep them.
inline constexpr std::size_t within_goal_count = count_size;
inline constexpr std::size_t within_rounds_count = count_size + 1;
inline constexpr std::size_t late_count_size = 2;

/// Each of these is followed by the sum of its squares.
inline constexpr std::size_t final_sum = 0;
inline constexpr std::size_t rounds_sum = 2;
inline constexpr std::size_t wagered_sum = 4;
inline constexpr std::size_t drawdown_sum = 6;
inline constexpr std::size_t final_times_wagered_sum = 8;
/// For the comparison with the first strategy on the same dice: the product of the final bankrolls, and the sessions in
/// which both reached the goal, were ruined, and ended ahead.
inline constexpr std::size_t final_times_first_sum = 9;
inline constexpr std::size_t both_goal_sum = 10;
inline constexpr std::size_t both_ruin_sum = 11;
inline constexpr std::size_t both_ahead_sum = 12;
inline constexpr std::size_t sum_size = 13;

TallyShape shape(std::size_t strategy_count);

/// A session ends ahead with more than `start`, and broke with less than `least_stake`.
struct Thresholds {
  Money start = 0;
  Money least_stake = 0;
  std::optional<Money> goal{};
  std::optional<std::uint64_t> max_rounds{};
};

/// `first` is the first strategy's session on the same dice.
void add(Tally& tally, std::size_t strategy, const PlayedSession& session, const PlayedSession& first,
         const Thresholds& thresholds);

/// These read one strategy's slice. They give nothing if sessions that the count does not cover leave it in doubt.
std::optional<std::uint64_t> sessions_broke(const Tally& tally, const Thresholds& thresholds);
std::optional<std::uint64_t> sessions_past(const Tally& tally, std::size_t milestone);

/// One strategy's share of a tally.
Tally slice(const Tally& tally, std::size_t strategy);

}  // namespace session_tally
}  // namespace longrun
