#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/distributions.hpp"
#include "games/session/session_findings.hpp"
#include "games/session/session_tally.hpp"
#include "games/table/money.hpp"

namespace longrun {
namespace {

constexpr std::array<unsigned, 5> reported_percents{5, 25, 50, 75, 95};
constexpr std::int64_t final_bankroll_bars = 40;

// A histogram that counts the change from `origin`.
struct Counted {
  const Tally& tally;
  Histogram histogram;
  Money origin = 0;
  Money parts = 1;
  /// A multiple of this stands for its bin, if the bin has one.
  Money step = 1;

  [[nodiscard]] Cell cell(Money amount) const { return money_cell(amount, parts); }

  [[nodiscard]] std::int64_t shifted(double change) const { return std::max<Money>(0, origin + std::llround(change)); }

  // The middle of the bin, unless the bin holds an empty bankroll: that is where ruined sessions gather.
  [[nodiscard]] std::int64_t at_rank(std::uint64_t rank) const {
    const Interval bin = histogram.bin_of_rank(tally.counts, rank);
    const double middle = (bin.low + bin.high) / 2;
    const double multiple = std::round(middle / static_cast<double>(step)) * static_cast<double>(step);
    return shifted(bin.low) == 0 ? 0 : shifted(multiple >= bin.low && multiple <= bin.high ? multiple : middle);
  }

  [[nodiscard]] Cell at_percent(unsigned percent) const {
    return cell(at_rank(percentile_rank(tally.rounds, percent)));
  }
};

using ExactPercentile = std::function<std::optional<Money>(double share)>;

ExactPercentile exact_final_bankrolls(const SessionDistribution& distribution) {
  std::map<Money, double> chances;
  for (const SessionEnd& end : distribution.endless > 0 ? std::span<const SessionEnd>() : distribution.ends) {
    chances[end.bankroll] += end.probability.value;
  }
  return [chances = std::move(chances)](double share) -> std::optional<Money> {
    double below = 0;
    for (const auto& [bankroll, chance] : chances) {
      below += chance;
      if (below >= share) {
        return bankroll;
      }
    }
    return std::nullopt;
  };
}

ExactPercentile exact_lengths(const Survival& survival) {
  return [&survival](double share) {
    const auto over = std::ranges::find_if(survival.chances, [&](double chance) { return 1 - chance >= share; });
    return over != survival.chances.end() || survival.is_complete ? std::optional(over - survival.chances.begin())
                                                                  : std::nullopt;
  };
}

void add_percentiles(Table& table, const char* name, const char* label, const Counted& counted,
                     const ExactPercentile& exact_percentile, double confidence) {
  for (const unsigned percent : reported_percents) {
    Cell low;
    Cell high;
    if (const std::optional<RankInterval> ranks = percentile_rank_interval(counted.tally.rounds, percent, confidence)) {
      low = counted.cell(counted.shifted(counted.histogram.bin_of_rank(counted.tally.counts, ranks->low).low));
      high = counted.cell(counted.shifted(counted.histogram.bin_of_rank(counted.tally.counts, ranks->high).high));
    }
    const std::optional<Money> exact = exact_percentile ? exact_percentile((percent / 100.0) - 1e-12) : std::nullopt;
    table.rows.push_back({fmt::format("{}_p{}", name, percent), label, std::int64_t{percent},
                          counted.at_percent(percent), low, high, exact ? counted.cell(*exact) : Cell()});
  }
}

// The rows run from the last milestone that every session passed to the first that none did.
Table still_playing(const Tally& tally, const Survival& survival, const SessionTerms& terms, double confidence) {
  Table table{.key = "still_playing",
              .title = fmt::format("Still playing, with {}% intervals", show_number(100 * confidence)),
              .columns = {{"rounds", "After rounds", Style::count},
                          {"observed", "Observed", Style::percent},
                          {"interval_low", "From", Style::percent},
                          {"interval_high", "To", Style::percent},
                          {"exact", "Exact", Style::percent},
                          {"error_bound"}}};
  const std::uint64_t last_round = terms.max_rounds.value_or(session_round_limit);
  for (std::size_t milestone = 0; milestone < milestone_count && milestone_round(milestone) < last_round; ++milestone) {
    const std::uint64_t round = milestone_round(milestone);
    const std::optional<std::uint64_t> count = session_tally::sessions_past(tally, milestone);
    if (!count) {
      continue;
    }
    if (*count == tally.rounds) {
      table.rows.clear();
    }
    const auto [low, high] = proportion_interval(*count, tally.rounds, confidence);
    std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{
        static_cast<std::int64_t>(round), static_cast<double>(*count) / static_cast<double>(tally.rounds),
        estimate_cell(low), estimate_cell(high)});
    if (round < survival.chances.size() || survival.is_complete) {
      const double chance = round < survival.chances.size() ? survival.chances[round] : 0;
      const Exact exact = as_reported(Exact::numeric(chance, survival.error_bound));
      row.insert(row.end(), {exact.value, exact.error_bound});
    }
    if (*count == 0) {
      break;
    }
  }
  return table;
}

// Every change that has a bin to itself is a multiple of this, as when all bets are in tens.
Money step_of_changes(const Tally& tally) {
  Money step = 0;
  const auto take_in = [&](const Histogram& histogram) {
    for (std::size_t place = histogram.first(); place < histogram.end(); ++place) {
      if (const Interval bin = tally.counts[place] > 0 ? histogram.bin_at(place) : Interval(); bin.low == bin.high) {
        step = std::gcd(step, std::llround(bin.low));
      }
    }
  };
  take_in(session_tally::final_bankrolls);
  for (std::size_t waypoint = 0; waypoint < waypoint_count; ++waypoint) {
    take_in(session_tally::wealth_at(waypoint));
  }
  return std::max<Money>(step, 1);
}

// Sessions that are over stay at their final bankroll, so the last row is of the final bankrolls.
Table over_time(const Counted& finals, const SessionTerms& terms) {
  const Tally& tally = finals.tally;
  Table table{.key = "bankroll_over_time", .columns = {{"rounds"}}, .rows = {{std::int64_t{0}}}};
  for (const unsigned percent : reported_percents) {
    table.columns.push_back({fmt::format("p{}", percent)});
    table.rows.front().push_back(finals.cell(finals.origin));
  }
  const auto add_row = [&](std::uint64_t round, const Counted& wealth) {
    std::vector<Cell>& row = table.rows.emplace_back(1, static_cast<std::int64_t>(round));
    std::ranges::transform(reported_percents, std::back_inserter(row),
                           [&](unsigned percent) { return wealth.at_percent(percent); });
  };
  const auto longest = static_cast<std::uint64_t>(session_tally::lengths.bin_of_rank(tally.counts, tally.rounds).high);
  const std::uint64_t last_round = std::min(longest, terms.max_rounds.value_or(session_round_limit));
  const Money step = step_of_changes(tally);
  for (std::size_t waypoint = 0; waypoint < waypoint_count && waypoint_round(waypoint) < last_round; ++waypoint) {
    add_row(waypoint_round(waypoint), {.tally = tally,
                                       .histogram = session_tally::wealth_at(waypoint),
                                       .origin = finals.origin,
                                       .parts = finals.parts,
                                       .step = step});
  }
  if (last_round > 0) {
    add_row(last_round, finals);
  }
  return table;
}

// The usual gap between one final bankroll and the next, as 20 is after a fixed number of even bets of 10.
std::int64_t usual_gap(const Counted& finals) {
  const auto& counts = finals.tally.counts;
  std::map<std::int64_t, std::uint64_t> weights{{1, 0}};
  std::optional<std::size_t> last;
  for (std::size_t place = finals.histogram.first(); place < finals.histogram.end(); ++place) {
    if (const Interval bin = finals.histogram.bin_at(place); counts[place] > 0 && bin.low == bin.high) {
      if (last) {
        weights[static_cast<std::int64_t>(place - *last)] += std::min(counts[place], counts[*last]);
      }
      last = place;
    }
  }
  return std::ranges::max_element(weights, {}, [](const auto& entry) { return entry.second; })->first;
}

// Bars of one width up to the 99.9th percentile, and one for all above it.
Table final_bankroll_table(const Counted& finals) {
  const Tally& tally = finals.tally;
  const std::int64_t least = finals.at_rank(1);
  const std::int64_t most = finals.at_rank(tally.rounds);
  const std::int64_t usual_most = finals.at_rank(tally.rounds - (tally.rounds / 1000));
  std::int64_t width = 1 + ((usual_most - least) / final_bankroll_bars);
  // Bars that held different numbers of the possible bankrolls would look like a comb, unless those are far apart.
  if (const std::int64_t gap = usual_gap(finals); gap <= 2 * width) {
    width = (width + gap - 1) / gap * gap;
  }
  Table table{.key = "final_bankrolls", .columns = {{"from"}, {"to"}, {"count"}}};
  std::size_t place = finals.histogram.place_of(-finals.origin);
  for (std::int64_t from = least, to = 0; from <= most; from = to + 1) {
    to = from > usual_most ? most : from + width - 1;
    std::int64_t count = 0;
    for (; place <= finals.histogram.place_of(to - finals.origin); ++place) {
      count += static_cast<std::int64_t>(tally.counts[place]);
    }
    table.rows.push_back({finals.cell(from), finals.cell(to), count});
  }
  return table;
}

}  // namespace

std::vector<Table> percentile_tables(const Tally& tally, const SessionDistribution& distribution,
                                     const SessionTerms& terms, Money money_parts, double confidence) {
  const Style amounts = money_parts == 1 ? Style::count : Style::number;
  Table table{.key = "percentiles",
              .title = fmt::format("Percentiles, with {}% intervals", show_number(100 * confidence)),
              .columns = {{"name"},
                          {"of", "Of"},
                          {"percent", "Percentile", Style::count},
                          {"observed", "Observed", amounts},
                          {"interval_low", "From", amounts},
                          {"interval_high", "To", amounts},
                          {"exact", "Exact", amounts}}};
  const Counted finals{
      .tally = tally, .histogram = session_tally::final_bankrolls, .origin = terms.bankroll, .parts = money_parts};
  add_percentiles(table, "final_bankroll", "Final bankroll", finals, exact_final_bankrolls(distribution), confidence);
  add_percentiles(table, "rounds_played", "Rounds played", {.tally = tally, .histogram = session_tally::lengths},
                  exact_lengths(distribution.survival), confidence);
  add_percentiles(table, "drawdown", "Drawdown",
                  {.tally = tally, .histogram = session_tally::drawdowns, .parts = money_parts}, {}, confidence);
  return {table, still_playing(tally, distribution.survival, terms, confidence), over_time(finals, terms),
          final_bankroll_table(finals)};
}

}  // namespace longrun
