#include "games/slot/report/run/run_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/distributions.hpp"
#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

// Chains of this many tumbles or more share a row.
constexpr std::size_t long_chain = 8;

Metric observed_share(std::uint64_t count, std::uint64_t trials, const std::optional<Exact>& exact, double confidence) {
  return {.observed = static_cast<double>(count) / static_cast<double>(trials),
          .interval = proportion_interval(count, trials, confidence),
          .exact = exact};
}

void add_tumble_rows(Table& table, const std::string& source, const TumbleCounts& lengths, const Tally& tally,
                     const std::vector<Exact>& exact, double confidence) {
  std::span counts = std::span(tally.counts).subspan(lengths.first, lengths.size);
  while (!counts.empty() && counts.back() == 0) {
    counts = counts.first(counts.size() - 1);
  }
  const std::uint64_t spins = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  std::uint64_t spins_left = spins;
  Exact chance_left(1);
  for (std::size_t length = 0; length < std::min(counts.size(), long_chain + 1); ++length) {
    const bool is_rest = length == long_chain;
    const std::size_t most = is_rest ? counts.size() - 1 : length;
    const std::uint64_t count = is_rest ? spins_left : counts[length];
    const Exact own_chance = length < exact.size() ? exact[length] : Exact(0);
    const Exact chance = is_rest ? not_negative(chance_left) : own_chance;
    table.rows.push_back(with_estimate(
        {source, is_rest ? fmt::format("{} or more (up to {})", length, most) : std::to_string(length),
         static_cast<std::int64_t>(length), static_cast<std::int64_t>(most), count_cell(to_integer(count))},
        observed_share(count, spins, exact.empty() ? std::nullopt : std::optional(chance), confidence)));
    spins_left -= count;
    chance_left = chance_left - chance;
  }
}

}  // namespace

std::vector<Column> with_estimate_columns(std::vector<Column> columns, const std::string& key,
                                          const std::string& heading, double confidence) {
  columns.insert(columns.end(), {{key, heading, Style::percent},
                                 {"low", show_number(100 * confidence) + "% interval from", Style::percent},
                                 {"high", "To", Style::percent},
                                 {"exact", "Exact", Style::percent},
                                 {"error_bound"}});
  return columns;
}

std::vector<Cell> with_estimate(std::vector<Cell> cells, const Metric& estimate) {
  const std::optional<Interval>& interval = estimate.interval;
  const Exact exact = as_reported(estimate.exact.value_or(Exact()));
  cells.insert(cells.end(),
               {estimate.observed ? Cell(*estimate.observed) : Cell(), interval ? estimate_cell(interval->low) : Cell(),
                interval ? estimate_cell(interval->high) : Cell(), estimate.exact ? Cell(exact.value) : Cell(),
                exact.error_bound > 0 ? Cell(exact.error_bound) : Cell()});
  return cells;
}

Table observed_wins_table(const std::vector<OutcomeRow>& buckets, std::uint64_t rounds, double confidence) {
  Table table{.key = "observed_wins",
              .title = "A round's win",
              .columns = with_estimate_columns(
                  {{"name", "Win"}, {"count", "Rounds", Style::count}, {"odds", "Odds", Style::odds}}, "share", "Share",
                  confidence)};
  for (const OutcomeRow& bucket : buckets) {
    const std::uint64_t count = bucket.count.value_or(0);
    const Cell odds = count > 0 ? Cell(static_cast<double>(rounds) / static_cast<double>(count)) : Cell();
    table.rows.push_back(with_estimate({bucket.name, count_cell(to_integer(count)), odds},
                                       observed_share(count, rounds, bucket.probability, confidence)));
  }
  return table;
}

Table tumbles_table(const SlotGame& game, const Tally& tally, const std::vector<Exact>& paid_chances,
                    double confidence) {
  Table table{.key = "observed_tumbles",
              .title = "Tumbles in a spin",
              .columns = with_estimate_columns(
                  {{"source", "Spin"}, {"name", "Tumbles"}, {"least"}, {"most"}, {"count", "Spins", Style::count}},
                  "share", "Share", confidence)};
  if (!game.bet().bought && game.layout().paid_tumbles.size > 1) {
    add_tumble_rows(table, "Paid", game.layout().paid_tumbles, tally, paid_chances, confidence);
  }
  for (const std::size_t feature : game.machine().reachable_features(game.bet())) {
    if (const TumbleCounts& lengths = game.layout().features[feature].tumbles; lengths.size > 1) {
      add_tumble_rows(table, in_quotes(game.machine().features[feature].name), lengths, tally, {}, confidence);
    }
  }
  return table;
}

}  // namespace longrun::slot
