#include "analysis/report/table_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace longrun {

double rounded(double value, int digits) {
  const std::string text = fmt::format("{:.{}e}", value, digits - 1);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

Exact as_reported(const Exact& exact) {
  if (exact.fraction || exact.error_bound == 0) {
    return exact;
  }
  const double bound = rounded(2 * std::max(exact.error_bound, 1e-14 * std::abs(exact.value)), 1);
  const double digits = std::floor(std::log10(std::abs(exact.value))) - std::floor(std::log10(bound)) + 2;
  return Exact::numeric(digits >= 1 ? rounded(exact.value, static_cast<int>(digits)) : 0, bound);
}

Cell count_cell(const Integer& count) {
  return abs(count) <= Integer(1) << 53U ? Cell(std::int64_t{count.get_si()}) : Cell(count.get_str());
}

Cell estimate_cell(double value) { return rounded(value, 8); }

Cell odds_cell(const Exact& chance) {
  return chance.value > 1000 * chance.error_bound ? estimate_cell(1 / chance.value) : Cell();
}

std::vector<Column> with_exact_columns(std::vector<Column> columns, const Column& value) {
  columns.insert(columns.end(),
                 {value, {"fraction", "Exactly", Style::fraction}, {"error_bound", "Error at most", value.style}});
  return columns;
}

std::vector<Cell> with_exact(std::vector<Cell> cells, const Exact& exact) {
  const Exact reported = as_reported(exact);
  cells.insert(cells.end(), {reported.value, reported.fraction ? Cell(reported.fraction->get_str()) : Cell(),
                             reported.error_bound > 0 ? Cell(reported.error_bound) : Cell()});
  return cells;
}

}  // namespace longrun
