#include "analysis/report/html/plot_data.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/report_view.hpp"

namespace longrun::html {

std::optional<double> number_in(const Cell& cell) {
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) {
    return static_cast<double>(*whole);
  }
  const auto* number = std::get_if<double>(&cell);
  return number != nullptr && std::isfinite(*number) ? std::optional(*number) : std::nullopt;
}

std::vector<Cell> cells_of(const Findings& findings, std::string_view table_key, std::string_view column_key) {
  const auto table = std::ranges::find(findings.tables, table_key, &Table::key);
  if (table == findings.tables.end()) {
    return {};
  }
  const auto column =
      static_cast<std::size_t>(std::ranges::find(table->columns, column_key, &Column::key) - table->columns.begin());
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < table->rows.size() && column < table->columns.size(); ++i) {
    cells.push_back(column < table->rows[i].size() ? table->rows[i][column] : Cell());
  }
  return cells;
}

std::vector<double> numbers_of(const Findings& findings, std::string_view table_key, std::string_view column_key) {
  std::vector<double> numbers;
  std::ranges::transform(cells_of(findings, table_key, column_key), std::back_inserter(numbers),
                         [](const Cell& cell) { return number_in(cell).value_or(0); });
  return numbers;
}

std::vector<std::string> names_of(const Findings& findings, std::string_view table_key, std::string_view column_key) {
  std::vector<std::string> names;
  std::ranges::transform(cells_of(findings, table_key, column_key), std::back_inserter(names),
                         [](const Cell& cell) { return show_cell(cell, Style::text); });
  return names;
}

double total_count(const std::vector<OutcomeRow>& outcomes) {
  double total = 0;
  for (const OutcomeRow& outcome : outcomes) {
    total += static_cast<double>(outcome.count.value_or(0));
  }
  return total;
}

std::optional<double> deviation_of(const OutcomeRow& outcome, double total) {
  constexpr double min_expected_count = 5;
  const double chance = outcome.probability.value_or(Exact()).value;
  if (!outcome.count || total * std::min(chance, 1 - chance) < min_expected_count) {
    return std::nullopt;
  }
  return (static_cast<double>(*outcome.count) - (total * chance)) / std::sqrt(total * chance * (1 - chance));
}

std::string show_deviation(double deviation) { return (deviation >= 0.05 ? "+" : "") + show_fixed(deviation, 1); }

std::string counted_things(const Report& report) {
  return number_in(find_field(report.run, "sessions")) ? "sessions" : round_noun(report) + "s";
}

}  // namespace longrun::html
