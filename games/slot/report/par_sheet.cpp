#include "games/slot/report/par_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/report/table_cells.hpp"
#include "games/slot/report/slot_model.hpp"

namespace longrun::slot {
namespace {

Cell credits_cell(const Integer& amount, const Machine& machine) {
  return machine.credit == 1 ? count_cell(amount) : Cell(to_double(ratio(amount, machine.credit)));
}

void add_combination_rows(Table& table, const Machine& machine, const ModeSolution& solved, const std::string& prefix) {
  const MachineWords wording = machine.words();
  for (const auto& [combination, hits] : solved.hits.value_or(Hits())) {
    const char* paid_source = machine.base().ways.in_use() ? "ways" : "lines";
    paid_source = combination.kind == Combination::Kind::scatter ? "scatters" : paid_source;
    table.rows.push_back(
        with_exact({prefix + name_of(combination, solved.mode->rules(), wording),
                    prefix.empty() ? paid_source : "free_spins", count_cell(hits), to_double(ratio(solved.cycle, hits)),
                    credits_cell(Integer(combination.pay) * solved.mode->multiplier(), machine)},
                   Fraction(solved.mean_win(combination, hits) / machine.bet)));
  }
}

Table combination_table(const Solution& solution) {
  const Machine& machine = solution.machine;
  Table table{.key = "combinations",
              .title = fmt::format("Paying combinations (hits in a cycle{}, after better wins are taken out)",
                                   machine.base().ways.in_use() ? ", a hit for each way" : ", on all lines"),
              .columns = with_exact_columns({{"name", "Combination"},
                                             {"source"},
                                             {"hits", "Hits", Style::count},
                                             {"odds", "Spins a hit", Style::number},
                                             {"pay", "Credits", machine.credit == 1 ? Style::count : Style::number}},
                                            {"rtp", "Return", Style::percent})};
  add_combination_rows(table, machine, solution.base, "");
  if (solution.free) {
    add_combination_rows(table, machine, *solution.free, "Free spin: ");
  }
  const std::optional<Fraction> uncapped = solution.mean_before_cap();
  if (machine.is_capped() && solution.round && uncapped) {
    const Exact cut = not_negative(Exact(*uncapped) - solution.round->mean);
    table.rows.push_back(
        with_exact({"Cut by max_win", "max_win", {}, {}, {}}, Exact(0) - (cut * ratio(1, machine.bet))));
  }
  return table;
}

}  // namespace

Table symbol_table(const Machine& machine, const std::vector<Strip>& strips, const std::string& key,
                   const std::string& title) {
  const bool weighted = std::ranges::any_of(strips, &Strip::is_weighted);
  Table table{.key = key, .title = title + (weighted ? ", by weight" : ""), .columns = {{"name", "Symbol"}}};
  std::vector<std::vector<std::int64_t>> counts(machine.symbols.size(), std::vector<std::int64_t>(strips.size()));
  std::vector<Cell> totals{"All symbols"};
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    const Strip& strip = strips[reel];
    table.columns.push_back({fmt::format("reel_{}", reel + 1), fmt::format("Reel {}", reel + 1), Style::count});
    for (std::size_t stop = 0; stop < strip.size(); ++stop) {
      counts[strip.at(stop)][reel] += strip.weight(stop);
    }
    totals.emplace_back(std::int64_t{strip.total_weight()});
  }
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (std::ranges::max(counts[symbol]) > 0) {
      std::vector<Cell>& row = table.rows.emplace_back(1, machine.symbols[symbol]);
      row.insert(row.end(), counts[symbol].begin(), counts[symbol].end());
    }
  }
  table.rows.push_back(totals);
  return table;
}

Table distribution_table(const std::vector<Exact>& buckets) {
  Table table{.key = "win_distribution",
              .title = "A round's win",
              .columns = with_exact_columns({{"name", "Win"}, {"odds", "Odds", Style::odds}},
                                            {"probability", "Chance", Style::percent})};
  for (std::size_t bucket = 0; bucket < buckets.size(); ++bucket) {
    table.rows.push_back(with_exact({bucket_name(bucket), odds_cell(buckets[bucket])}, buckets[bucket]));
  }
  return table;
}

std::vector<Table> par_sheet_tables(const Solution& solution) {
  const Machine& machine = solution.machine;
  std::vector<Table> tables{symbol_table(machine, solution.base.mode->strips(), "symbols", "Symbols on each reel")};
  if (solution.free && solution.free->mode->strips() != solution.base.mode->strips()) {
    tables.push_back(
        symbol_table(machine, solution.free->mode->strips(), "free_spin_symbols", "Symbols on each free-spin reel"));
  }
  if (solution.mean_before_cap()) {
    tables.push_back(combination_table(solution));
  }
  if (solution.round && !solution.round->buckets.empty()) {
    tables.push_back(distribution_table(solution.round->buckets));
  }
  return tables;
}

}  // namespace longrun::slot
