#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <numeric>
#include <span>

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

// So many sessions are known to be on one side of an amount, or at it. That splits the bin which holds the amount.
struct Split {
  Money amount = 0;
  std::uint64_t at_most = 0;
  std::uint64_t at_least = 0;
};

// A histogram that counts the change from `origin`.
struct Counted {
  const Tally& tally;
  Histogram histogram;
  Money origin = 0;
  Money parts = 1;
  /// Every change is a multiple of this, as far as the histograms can tell.
  Money step = 1;
  /// The goal or the last round, at which many sessions stop.
  std::optional<Money> limit{};
  /// The values that can occur, in order, if the solver found them.
  std::span<const Money> possible{};
  std::vector<Split> splits{};

  [[nodiscard]] Cell cell(Money amount) const { return money_cell(amount, parts); }

  // The least and the most that the bin of this rank can hold.
  [[nodiscard]] std::pair<Money, Money> around_rank(std::uint64_t rank) const {
    Interval bin = histogram.bin_of_rank(tally.counts, rank);
    for (const Split& split : splits) {
      const auto change = static_cast<double>(split.amount - origin);
      bin.high = rank <= split.at_most ? std::min(bin.high, change) : bin.high;
      bin.low = rank + split.at_least > tally.rounds ? std::max(bin.low, change) : bin.low;
    }
    const auto size = static_cast<double>(step);
    const Money low = std::max<Money>(0, origin + (std::llround(std::ceil(bin.low / size)) * step));
    const Money high = std::max<Money>(0, origin + (std::llround(std::floor(bin.high / size)) * step));
    if (low > high) {
      // The step is only inferred, and a split has shown it to be wrong.
      return {origin + std::llround(bin.low), origin + std::llround(bin.high)};
    }
    const auto first = std::ranges::lower_bound(possible, low);
    const auto end = std::ranges::upper_bound(possible, high);
    return first < end ? std::pair(*first, *std::prev(end)) : std::pair(low, high);
  }

  // The middle of the bin, unless the bin holds an empty bankroll or the limit, since sessions gather at those.
  [[nodiscard]] Money at_rank(std::uint64_t rank) const {
    const auto [low, high] = around_rank(rank);
    if (limit && *limit > low - step && *limit <= high) {
      return high - ((high - *limit) / step * step);
    }
    return low == 0 ? 0 : high - ((high - low) / step / 2 * step);
  }

  [[nodiscard]] Cell at_percent(unsigned percent) const {
    return cell(at_rank(percentile_rank(tally.rounds, percent)));
  }
};

std::uint64_t sessions_with(const Tally& tally, Ending ending) {
  return tally.counts[static_cast<std::size_t>(ending)];
}

std::vector<Split> bankroll_splits(const Tally& tally, const SessionTerms& terms, Money least_stake) {
  std::vector<Split> splits{{.amount = least_stake - 1, .at_most = tally.counts[session_tally::broke_count]}};
  if (terms.goal) {
    const std::uint64_t reached = sessions_with(tally, Ending::goal);
    splits.push_back(
        {.amount = *terms.goal - 1, .at_most = tally.rounds - reached - sessions_with(tally, Ending::cut)});
    splits.push_back(
        {.amount = *terms.goal, .at_most = tally.counts[session_tally::within_goal_count], .at_least = reached});
  }
  return splits;
}

std::vector<Split> length_splits(const Tally& tally, const SessionTerms& terms) {
  if (!terms.max_rounds) {
    return {};
  }
  return {{.amount = static_cast<Money>(*terms.max_rounds),
           .at_most = tally.counts[session_tally::within_rounds_count],
           .at_least = terms.max_shooters ? 0 : sessions_with(tally, Ending::out_of_rounds)}};
}

std::vector<Money> possible_bankrolls(const SessionDistribution& distribution) {
  std::vector<Money> bankrolls;
  if (distribution.endless == 0) {
    std::ranges::transform(distribution.ends, std::back_inserter(bankrolls), &SessionEnd::bankroll);
  }
  std::ranges::sort(bankrolls);
  return bankrolls;
}

std::vector<Money> possible_lengths(const Survival& survival) {
  std::vector<Money> lengths(survival.is_complete ? survival.chances.size() + 1 : 0);
  std::iota(lengths.begin(), lengths.end(), Money{0});
  return lengths;
}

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
      low = counted.cell(counted.around_rank(ranks->low).first);
      high = counted.cell(counted.around_rank(ranks->high).second);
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
    if (round >= survival.chances.size() && survival.is_sure_to_be_over) {
      row.emplace_back(0.0);
    } else if (round < survival.chances.size() || survival.is_complete) {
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

// A step of which every change is a multiple, as when all bets are in tens. The changes that have bins to themselves
// suggest it, and it stands only if every other bin in use holds a multiple too.
Money step_of_changes(const Tally& tally, Money unit) {
  std::vector<Histogram> histograms{session_tally::final_bankrolls, session_tally::drawdowns};
  for (std::size_t waypoint = 0; waypoint < waypoint_count; ++waypoint) {
    histograms.push_back(session_tally::wealth_at(waypoint));
  }
  Money step = unit;
  std::vector<Interval> bins;
  for (const Histogram& histogram : histograms) {
    for (std::size_t place = histogram.first(); place < histogram.end(); ++place) {
      if (tally.counts[place] > 0) {
        const auto [low, high] = bins.emplace_back(histogram.bin_at(place));
        step = low == high ? std::gcd(step, std::llround(low)) : step;
      }
    }
  }
  const auto size = static_cast<double>(step);
  const auto has_multiple = [&](const Interval& bin) { return std::ceil(bin.low / size) * size <= bin.high; };
  return std::ranges::all_of(bins, has_multiple) ? step : 1;
}

// Sessions that are over stay at their final bankroll, so the last row is of the final bankrolls.
Table over_time(const Counted& finals, const SessionTerms& terms) {
  const Tally& tally = finals.tally;
  Table table{.key = "bankroll_over_time", .columns = {{"rounds"}}, .rows = {{std::int64_t{0}}}};
  for (const unsigned percent : reported_percents) {
    table.columns.push_back({fmt::format("p{}", percent)});
    table.rows.front().push_back(finals.cell(finals.origin));
  }
  const auto add_row = [&](std::uint64_t round, const Counted& counted) {
    std::vector<Cell>& row = table.rows.emplace_back(1, static_cast<std::int64_t>(round));
    std::ranges::transform(reported_percents, std::back_inserter(row),
                           [&](unsigned percent) { return counted.at_percent(percent); });
  };
  const auto longest = static_cast<std::uint64_t>(session_tally::lengths.bin_of_rank(tally.counts, tally.rounds).high);
  const std::uint64_t last_round = std::min(longest, terms.max_rounds.value_or(session_round_limit));
  Counted wealth = finals;
  wealth.possible = {};
  wealth.splits = {};
  for (std::size_t waypoint = 0; waypoint < waypoint_count && waypoint_round(waypoint) < last_round; ++waypoint) {
    wealth.histogram = session_tally::wealth_at(waypoint);
    add_row(waypoint_round(waypoint), wealth);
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

// Bars of one width up to the 99.9th percentile, and one for all above it. Each names the least and the most that its
// sessions ended with, since its edges may be amounts that cannot occur.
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
  Table table{.key = "final_bankrolls", .columns = {{"from"}, {"to"}, {"count"}, {"least"}, {"most"}}};
  std::uint64_t passed = 0;
  std::size_t place = finals.histogram.place_of(-finals.origin);
  for (std::int64_t from = least, to = 0; from <= most; from = to + 1) {
    to = from > usual_most ? most : std::min(most, from + width - 1);
    const std::uint64_t before = passed;
    for (; place <= finals.histogram.place_of(to - finals.origin); ++place) {
      passed += tally.counts[place];
    }
    table.rows.push_back({finals.cell(from), finals.cell(to), static_cast<std::int64_t>(passed - before),
                          passed > before ? finals.cell(finals.at_rank(before + 1)) : Cell(),
                          passed > before ? finals.cell(finals.at_rank(passed)) : Cell()});
  }
  return table;
}

}  // namespace

std::vector<Table> percentile_tables(const Tally& tally, const SessionDistribution& distribution,
                                     const BettingTable& betting_table, const SessionTerms& terms, double confidence) {
  const Money money_parts = betting_table.money_parts();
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
  const Money step = step_of_changes(tally, terms.unit);
  const std::vector<Money> bankrolls = possible_bankrolls(distribution);
  const std::vector<Money> lengths = possible_lengths(distribution.survival);
  const Counted finals{.tally = tally,
                       .histogram = session_tally::final_bankrolls,
                       .origin = terms.bankroll,
                       .parts = money_parts,
                       .step = step,
                       .limit = terms.goal,
                       .possible = bankrolls,
                       .splits = bankroll_splits(tally, terms, betting_table.limits().min_bet)};
  add_percentiles(table, "final_bankroll", "Final bankroll", finals, exact_final_bankrolls(distribution), confidence);
  add_percentiles(table, "rounds_played", "Rounds played",
                  {.tally = tally,
                   .histogram = session_tally::lengths,
                   .limit = std::optional<Money>(terms.max_rounds),
                   .possible = lengths,
                   .splits = length_splits(tally, terms)},
                  exact_lengths(distribution.survival), confidence);
  add_percentiles(table, "drawdown", "Drawdown",
                  {.tally = tally, .histogram = session_tally::drawdowns, .parts = money_parts, .step = step}, {},
                  confidence);
  return {table, still_playing(tally, distribution.survival, terms, confidence), over_time(finals, terms),
          final_bankroll_table(finals)};
}

}  // namespace longrun
