#include "analysis/report/exact_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"

namespace longrun {
namespace {

// Four decimals of a percent show nothing smaller.
constexpr double least_share_shown = 1e-6;

bool is_exactly_zero(const Exact& share) { return share.fraction && *share.fraction == 0; }

// A value that is too small for a double has neither digits nor an error bound.
double upper_bound_of(const Exact& share) { return std::max(std::abs(share.value) + share.error_bound, 1e-300); }

// The odds are rounded down to one digit, which keeps the statement true.
std::string show_odds_bound(const Exact& share) {
  const double odds = (1 + 1e-9) / upper_bound_of(share);
  const double unit = std::pow(10.0, std::floor(std::log10(odds)));
  return "under 1 in " + show_number(std::floor(odds / unit) * unit);
}

std::string show_share(const Exact& share) {
  return is_near_zero(share) && !is_exactly_zero(share)
             ? "under " + show_percent(std::max(upper_bound_of(share), least_share_shown))
             : show_percent(share.value);
}

// An error bound is worth showing only if it leaves a digit that is shown in doubt.
bool shows_error(const Exact& exact, Style style) {
  const double doubt = 1e-7 * std::abs(exact.value);
  return exact.error_bound > doubt &&
         show_cell(exact.value - exact.error_bound, style) != show_cell(exact.value + exact.error_bound, style);
}

// A table of a run gives the observed `share` of an event, with its chance as `exact`.
bool holds_chances(const Table& table, const Column& column) {
  return column.key == "probability" ||
         (column.key == "exact" && std::ranges::find(table.columns, "share", &Column::key) != table.columns.end());
}

}  // namespace

bool is_near_zero(const Exact& share) {
  constexpr double max_small_share = 0.01;
  return std::abs(share.value) <= share.error_bound && upper_bound_of(share) <= max_small_share;
}

std::string show_exact_value(const Exact& exact, Style style) {
  const Exact reported = as_reported(exact);
  return style == Style::percent ? show_share(reported) : show_cell(reported.value, style);
}

std::string show_exact_form(const Exact& exact, Style style) {
  const Exact reported = as_reported(exact);
  if (style == Style::percent && is_near_zero(reported)) {
    return is_exactly_zero(reported) ? "exactly" : show_odds_bound(reported);
  }
  if (exact.fraction && exact.fraction->get_str().size() <= max_shown_fraction_length &&
      exact.fraction->get_den() != 1) {
    return exact.fraction->get_str();
  }
  return shows_error(reported, style)
             ? "±" + show_cell(reported.error_bound, style == Style::percent ? style : Style::number)
             : "";
}

std::string show_chance(const Exact& chance) {
  if (!is_near_zero(chance)) {
    return show_percent(chance.value);
  }
  return is_exactly_zero(chance) ? "cannot happen" : show_odds_bound(chance);
}

std::string show_table_cell(const Table& table, std::size_t row, std::size_t column) {
  const std::vector<Cell>& cells = table.rows[row];
  if (column >= cells.size()) {
    return "";
  }
  const Column& shown = table.columns[column];
  const auto* value = std::get_if<double>(&cells[column]);
  // A share that is lost in its error is itself shown as a bound.
  if (value != nullptr && shown.key == "error_bound" && column >= 2) {
    const Cell& bounded = cells[column - (table.columns[column - 1].key == "fraction" ? 2 : 1)];
    if (const auto* figure = std::get_if<double>(&bounded);
        figure != nullptr && (!shows_error(Exact::numeric(*figure, *value), shown.style) ||
                              (shown.style == Style::percent && is_near_zero(Exact::numeric(*figure, *value))))) {
      return "";
    }
  }
  if (value == nullptr || shown.style != Style::percent) {
    return show_cell(cells[column], shown.style);
  }
  std::size_t next = column + 1;
  const auto take = [&](const char* key) {
    return next < cells.size() && table.columns.at(next).key == key ? cells[next++] : Cell();
  };
  const Cell fraction = take("fraction");
  const Cell bound = take("error_bound");
  Exact share = Exact::numeric(*value, std::holds_alternative<double>(bound) ? std::get<double>(bound) : 0);
  if (*value == 0 && share.error_bound == 0 && (fraction == Cell() || fraction == Cell("0"))) {
    share = Fraction(0);
  }
  // A plain column of chances may hold one that was too small for a double, so it proves nothing impossible.
  return next > column + 1 && holds_chances(table, shown) ? show_chance(share) : show_share(share);
}

}  // namespace longrun
