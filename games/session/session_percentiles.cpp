#include "games/session/session_percentiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "games/session/session_tally.hpp"

namespace longrun {
namespace {

constexpr std::array<unsigned, 5> reported_percents{5, 25, 50, 75, 95};
constexpr double final_bankroll_bars = 40;

// A histogram that counts the change from `origin`.
struct Counted {
  const Tally& tally;
  Histogram histogram;
  Money origin = 0;

  [[nodiscard]] std::int64_t shifted(double change) const { return std::max<Money>(0, origin + std::llround(change)); }

  // The middle of the bin, unless the bin holds an empty bankroll: that is where ruined sessions gather.
  [[nodiscard]] std::int64_t at_rank(std::uint64_t rank) const {
    const Interval bin = histogram.bin_of_rank(tally.counts, rank);
    return shifted(bin.low) == 0 ? 0 : shifted((bin.low + bin.high) / 2);
  }

  [[nodiscard]] std::int64_t at_percent(unsigned percent) const {
    return at_rank(percentile_rank(tally.rounds, percent));
  }
};

Cell exact_percentile(const Distribution& distribution, unsigned percent) {
  double below = 0;
  for (const PointMass& point_mass : distribution.atoms) {
    below += point_mass.probability;
    if (below >= (percent / 100.0) - 1e-12) {
      return std::int64_t{std::llround(point_mass.value)};
    }
  }
  return {};
}

void add_percentiles(Table& table, const char* name, const char* label, const Counted& counted,
                     const Distribution& distribution, double confidence) {
  for (const unsigned percent : reported_percents) {
    Cell low;
    Cell high;
    if (const std::optional<RankInterval> ranks = percentile_rank_interval(counted.tally.rounds, percent, confidence)) {
      low = counted.shifted(counted.histogram.bin_of_rank(counted.tally.counts, ranks->low).low);
      high = counted.shifted(counted.histogram.bin_of_rank(counted.tally.counts, ranks->high).high);
    }
    table.rows.push_back({fmt::format("{}_p{}", name, percent), label, std::int64_t{percent},
                          counted.at_percent(percent), low, high, exact_percentile(distribution, percent)});
  }
}

// Sessions that are over stay at their final bankroll. It stops once all are over.
Table over_time(const Tally& tally, Money start) {
  Table table{.key = "bankroll_over_time", .columns = {{"rounds"}}, .rows = {{std::int64_t{0}}}};
  for (const unsigned percent : reported_percents) {
    table.columns.push_back({fmt::format("p{}", percent)});
    table.rows.front().emplace_back(start);
  }
  const double longest = session_tally::lengths.bin_of_rank(tally.counts, tally.rounds).high;
  for (std::size_t waypoint = 0; waypoint < waypoint_count; ++waypoint) {
    const Counted wealth{.tally = tally, .histogram = session_tally::wealth_at(waypoint), .origin = start};
    std::vector<Cell>& row = table.rows.emplace_back(1, static_cast<std::int64_t>(waypoint_round(waypoint)));
    std::ranges::transform(reported_percents, std::back_inserter(row),
                           [&](unsigned percent) { return wealth.at_percent(percent); });
    if (static_cast<double>(waypoint_round(waypoint)) >= longest) {
      break;
    }
  }
  return table;
}

// Bars of one width up to the 99.9th percentile, and one for all above it.
Table final_bankroll_table(const Counted& finals) {
  const Tally& tally = finals.tally;
  const std::int64_t least = finals.at_rank(1);
  const std::int64_t most = finals.at_rank(tally.rounds);
  const std::int64_t usual_most = finals.at_rank(tally.rounds - (tally.rounds / 1000));
  const auto width =
      static_cast<std::int64_t>(std::ceil(static_cast<double>(usual_most - least + 1) / final_bankroll_bars));
  Table table{.key = "final_bankrolls", .columns = {{"from"}, {"to"}, {"count"}}};
  std::size_t place = finals.histogram.place_of(-finals.origin);
  for (std::int64_t from = least, to = 0; from <= most; from = to + 1) {
    to = from > usual_most ? most : from + width - 1;
    std::int64_t count = 0;
    for (; place <= finals.histogram.place_of(to - finals.origin); ++place) {
      count += static_cast<std::int64_t>(tally.counts[place]);
    }
    table.rows.push_back({from, to, count});
  }
  return table;
}

}  // namespace

std::vector<Table> percentile_tables(const Tally& tally, const Distribution& final_distribution, Money start,
                                     double confidence) {
  Table table{.key = "percentiles",
              .title = fmt::format("Percentiles, with {}% intervals", show_number(100 * confidence)),
              .columns = {{"name"},
                          {"of", "Of"},
                          {"percent", "Percentile", Style::count},
                          {"observed", "Observed", Style::count},
                          {"interval_low", "From", Style::count},
                          {"interval_high", "To", Style::count},
                          {"exact", "Exact", Style::count}}};
  const Counted finals{.tally = tally, .histogram = session_tally::final_bankrolls, .origin = start};
  add_percentiles(table, "final_bankroll", "Final bankroll", finals, final_distribution, confidence);
  add_percentiles(table, "rounds_played", "Rounds played", {.tally = tally, .histogram = session_tally::lengths}, {},
                  confidence);
  add_percentiles(table, "drawdown", "Drawdown", {.tally = tally, .histogram = session_tally::drawdowns}, {},
                  confidence);
  return {table, over_time(tally, start), final_bankroll_table(finals)};
}

}  // namespace longrun
