#include "games/session/session_tally.hpp"

#include <numeric>
#include <string>

#include "engine/support/late_parts.hpp"

namespace longrun::session_tally {
namespace {

// This gives nothing if the bin of `most` holds sessions that may be on either side of it.
std::optional<std::uint64_t> count_between(const Tally& tally, const Histogram& histogram, Money least, Money most) {
  const std::size_t first = histogram.place_of(least);
  const std::size_t last = histogram.place_of(most);
  if (histogram.bin_at(last).high > static_cast<double>(most) && tally.counts[last] > 0) {
    return std::nullopt;
  }
  const auto counts = std::span(tally.counts).subspan(first, last + 1 - first);
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

std::size_t first_late_count(const Tally& tally, std::size_t strategy) {
  return (tally.sums.size() / sum_size * count_size) + (strategy * late_count_size);
}

}  // namespace

TallyShape shape(std::size_t strategy_count) {
  TallyShape shape;
  for (std::size_t strategy = 0; strategy < strategy_count; ++strategy) {
    const std::string prefix = "strategy_" + std::to_string(strategy + 1) + '.';
    // Each part runs from the end of the last one.
    const auto counts_up_to = [&](const std::string& name, std::size_t end) {
      shape.add_counts(prefix + name, (strategy * count_size) + end - shape.count_size());
    };
    counts_up_to("endings", ahead_count);
    counts_up_to("ahead", final_bankrolls.first());
    counts_up_to("final_bankrolls", final_bankrolls.end());
    counts_up_to("lengths", lengths.end());
    counts_up_to("covered", broke_count);
    counts_up_to("broke", past_milestone_count(0));
    counts_up_to("past_milestones", drawdowns.first());
    counts_up_to("drawdowns", drawdowns.end());
    counts_up_to("wealth_at_waypoints", count_size);
    for (const char* name : {"final_bankroll", "rounds", "wagered", "drawdown"}) {
      shape.add_sums(prefix + name, 2);
    }
    for (const char* name : {"final_times_wagered", "final_times_first", "both_goal", "both_ruin", "both_ahead"}) {
      shape.add_sums(prefix + name);
    }
  }
  shape.add_counts(std::string(late_part_prefix) + "within_limits", strategy_count * late_count_size);
  return shape;
}

void add(Tally& tally, std::size_t strategy, const PlayedSession& session, const PlayedSession& first,
         const Thresholds& thresholds) {
  const Money start = thresholds.start;
  const std::span<std::uint64_t> counts = std::span(tally.counts).subspan(strategy * count_size);
  const std::span<WideSum> sums = std::span(tally.sums).subspan(strategy * sum_size);
  ++counts[static_cast<std::size_t>(session.ending)];
  counts[ahead_count] += session.final_bankroll > start ? 1 : 0;
  ++counts[final_bankrolls.place_of(session.final_bankroll - start)];
  ++counts[lengths.place_of(static_cast<std::int64_t>(session.rounds))];
  ++counts[drawdowns.place_of(session.drawdown)];
  ++counts[covered_count];
  counts[broke_count] += session.final_bankroll < thresholds.least_stake ? 1 : 0;
  const std::size_t late = first_late_count(tally, strategy);
  tally.counts[late] += session.final_bankroll <= thresholds.goal ? 1 : 0;
  tally.counts[late + 1] += session.rounds <= thresholds.max_rounds ? 1 : 0;
  for (std::size_t milestone = 0; milestone < milestone_count && session.rounds > milestone_round(milestone);
       ++milestone) {
    ++counts[past_milestone_count(milestone)];
  }
  for (std::size_t waypoint = 0; waypoint < waypoint_count; ++waypoint) {
    ++counts[wealth_at(waypoint).place_of(
        (waypoint < session.wealth.size() ? session.wealth[waypoint] : session.final_bankroll) - start)];
  }

  const auto wide = [](auto value) { return Uint128{static_cast<std::uint64_t>(value)}; };
  const auto add_with_square = [&](std::size_t sum, Uint128 value) {
    sums[sum] += value;
    sums[sum + 1] += value * value;
  };
  add_with_square(final_sum, wide(session.final_bankroll));
  add_with_square(rounds_sum, session.rounds);
  add_with_square(wagered_sum, wide(session.wagered));
  add_with_square(drawdown_sum, wide(session.drawdown));
  sums[final_times_wagered_sum] += wide(session.final_bankroll) * wide(session.wagered);
  sums[final_times_first_sum] += wide(session.final_bankroll) * wide(first.final_bankroll);
  sums[both_goal_sum] += wide(session.ending == Ending::goal && first.ending == Ending::goal);
  sums[both_ruin_sum] += wide(session.ending == Ending::ruin && first.ending == Ending::ruin);
  sums[both_ahead_sum] += wide(session.final_bankroll > start && first.final_bankroll > start);
}

std::optional<std::uint64_t> sessions_broke(const Tally& tally, const Thresholds& thresholds) {
  if (tally.counts[covered_count] == tally.rounds) {
    return tally.counts[broke_count];
  }
  return count_between(tally, final_bankrolls, -thresholds.start, thresholds.least_stake - 1 - thresholds.start);
}

std::optional<std::uint64_t> sessions_past(const Tally& tally, std::size_t milestone) {
  if (tally.counts[covered_count] == tally.rounds) {
    return tally.counts[past_milestone_count(milestone)];
  }
  const auto over = count_between(tally, lengths, 0, static_cast<Money>(milestone_round(milestone)));
  return over ? std::optional(tally.rounds - *over) : std::nullopt;
}

Tally slice(const Tally& tally, std::size_t strategy) {
  const auto counts = std::span(tally.counts).subspan(strategy * count_size, count_size);
  const auto sums = std::span(tally.sums).subspan(strategy * sum_size, sum_size);
  const auto late = std::span(tally.counts).subspan(first_late_count(tally, strategy), late_count_size);
  Tally own{.rounds = tally.rounds, .counts = {counts.begin(), counts.end()}, .sums = {sums.begin(), sums.end()}};
  own.counts.insert(own.counts.end(), late.begin(), late.end());
  return own;
}

}  // namespace longrun::session_tally
