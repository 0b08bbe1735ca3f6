#include "analysis/report/report_view.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "engine/support/text.hpp"
#include "longrun/analysis/writers.hpp"

namespace longrun {
namespace {

constexpr std::size_t outcomes_in_summary = 3;
constexpr std::size_t longest_fraction_in_row = 15;

template <class Value>
std::optional<Value> field_as(const Fields& fields, const std::string& key) {
  const Cell cell = find_field(fields, key);
  return std::holds_alternative<Value>(cell) ? std::optional(std::get<Value>(cell)) : std::nullopt;
}

Grid without_empty_columns(Grid grid) {
  for (std::size_t column = grid.headings.size(); column-- > 0;) {
    if (std::ranges::all_of(grid.rows, [&](const auto& row) { return row[column].empty(); })) {
      const auto offset = static_cast<std::ptrdiff_t>(column);
      grid.headings.erase(grid.headings.begin() + offset);
      for (std::vector<std::string>& row : grid.rows) {
        row.erase(row.begin() + offset);
      }
    }
  }
  return grid;
}

// At least four decimals, and enough to show two digits of the standard error.
std::string show_estimate(std::optional<double> value, const Metric& metric) {
  if (!value) {
    return "";
  }
  const double scale = metric.style == Style::percent ? 100 : 1;
  const double error = scale * metric.standard_error.value_or(0);
  if (error <= 0 || metric.style == Style::odds) {
    return show_cell(*value, metric.style);
  }
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(error))), 4, 12);
  return show_fixed(scale * *value, decimals) + (metric.style == Style::percent ? "%" : "");
}

std::string show_exact_form(const std::optional<Exact>& exact, Style style) {
  if (exact && exact->fraction && is_short(*exact->fraction) && exact->fraction->get_den() != 1) {
    return exact->fraction->get_str();
  }
  const double bound = exact ? as_reported(*exact).error_bound * (style == Style::percent ? 100 : 1) : 0;
  return bound > 0 ? fmt::format("±{:.0e}{}", bound, style == Style::percent ? "%" : "") : "";
}

std::string show_p_value(std::optional<double> p_value) { return p_value ? fmt::format("{:.2g}", *p_value) : ""; }

const char* verdict_word(Verdict verdict) { return verdict == Verdict::fail ? "FAIL" : verdict_name(verdict); }

struct CheckCounts {
  std::size_t made = 0;
  std::vector<std::string> failed;
};

CheckCounts count_checks(const Report& report) {
  CheckCounts counts;
  const auto add = [&](const Findings& findings, const std::string& prefix) {
    for (const Check& check : findings.checks) {
      counts.made += check.verdict == Verdict::skipped ? 0 : 1;
      if (check.verdict == Verdict::fail) {
        counts.failed.push_back(prefix + check.name);
      }
    }
  };
  add(report, "");
  for (const Part& part : report.parts) {
    add(part, part.name + ": ");
  }
  return counts;
}

}  // namespace

Grid metrics_grid(const Findings& findings, double confidence) {
  Grid grid{.headings = {{""},
                         {"Observed", true},
                         {"Std error", true},
                         {show_number(100 * confidence) + "% interval", true},
                         {"Exact", true},
                         {""}}};
  for (const Metric& metric : findings.metrics) {
    if (metric.label.empty()) {
      continue;
    }
    const auto show = [&](std::optional<double> value) { return show_estimate(value, metric); };
    grid.rows.push_back({metric.label, show(metric.observed), show(metric.standard_error),
                         metric.interval ? show(metric.interval->low) + " to " + show(metric.interval->high) : "",
                         metric.exact ? show(as_reported(*metric.exact).value) : "",
                         show_exact_form(metric.exact, metric.style)});
  }
  return without_empty_columns(grid);
}

Grid outcomes_grid(const Findings& findings, std::size_t row_limit) {
  std::vector<OutcomeRow> outcomes = findings.outcomes_repeat_tables ? std::vector<OutcomeRow>() : findings.outcomes;
  double total = 0;
  for (const OutcomeRow& outcome : outcomes) {
    total += static_cast<double>(outcome.count.value_or(0));
  }
  std::string title = "Outcome";
  if (outcomes.size() > row_limit && total > 0) {
    std::ranges::stable_sort(outcomes, std::greater(), [&](const OutcomeRow& outcome) {
      const double expected = total * outcome.probability.value_or(Exact()).value;
      return std::abs(static_cast<double>(outcome.count.value_or(0)) - expected) / std::sqrt(expected + 1e-9);
    });
    title = fmt::format("Furthest {} of {} outcomes", outcomes_in_summary, outcomes.size());
    outcomes.resize(outcomes_in_summary);
  }
  Grid grid{.headings = {{title}, {"Pays", true}, {"Count", true}, {"Observed", true}, {"Exact", true}, {""}}};
  for (const OutcomeRow& outcome : outcomes) {
    grid.rows.push_back({outcome.name, outcome.pay ? show_number(to_double(*outcome.pay)) : "",
                         outcome.count ? with_commas(*outcome.count) : "",
                         outcome.count && total > 0 ? show_percent(static_cast<double>(*outcome.count) / total) : "",
                         outcome.probability ? show_percent(as_reported(*outcome.probability).value) : "",
                         show_exact_form(outcome.probability, Style::percent)});
  }
  return without_empty_columns(grid);
}

Grid checks_grid(const Findings& findings) {
  Grid grid{.headings = {{"Check"}, {"Verdict"}, {"p-value", true}, {""}}};
  for (const Check& check : findings.checks) {
    grid.rows.push_back({check.name, verdict_word(check.verdict), show_p_value(check.p_value), check.detail});
  }
  return without_empty_columns(grid);
}

Grid table_grid(const Table& table) {
  Grid grid{.rows = std::vector<std::vector<std::string>>(table.rows.size())};
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const Column& column = table.columns[i];
    if (column.heading.empty()) {
      continue;
    }
    grid.headings.push_back(
        {.text = column.heading, .numeric = column.style != Style::text && column.style != Style::fraction});
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      grid.rows[row].push_back(i < table.rows[row].size() ? show_cell(table.rows[row][i], column.style) : "");
    }
  }
  return without_empty_columns(grid);
}

// The first of each labelled metric that any part has.
std::vector<const Metric*> part_columns(const Report& report) {
  std::vector<const Metric*> columns;
  for (const Part& part : report.parts) {
    for (const Metric& metric : part.metrics) {
      if (!metric.label.empty() && std::ranges::find(columns, metric.name, &Metric::name) == columns.end()) {
        columns.push_back(&metric);
      }
    }
  }
  return columns;
}

Grid parts_grid(const Report& report) {
  const std::vector<const Metric*> columns = part_columns(report);
  Grid grid{.headings = {{report.parts_heading}}};
  for (const Metric* column : columns) {
    grid.headings.insert(grid.headings.end(), {{column->label, true}, {""}});
  }
  grid.headings.insert(grid.headings.end(), {{"Verdict"}, {""}});
  for (const Part& part : report.parts) {
    std::vector<std::string>& row = grid.rows.emplace_back(1, part.name);
    for (const Metric* column : columns) {
      const Metric* found = find_metric(part, column->name);
      const Metric metric = found != nullptr ? *found : Metric();
      const bool shows_exact = !metric.observed && metric.exact;
      row.push_back(show_estimate(shows_exact ? metric.exact->value : metric.observed, metric));
      const std::string form =
          shows_exact && metric.style == Style::percent ? show_exact_form(metric.exact, metric.style) : "";
      row.push_back(form.size() <= longest_fraction_in_row ? form : "");
    }
    const auto failed = std::ranges::find(part.checks, Verdict::fail, &Check::verdict);
    row.emplace_back(part.verdict ? verdict_word(*part.verdict) : "");
    row.push_back(failed != part.checks.end() ? failed->name + ": " + failed->detail
                                              : fmt::format("{}", fmt::join(part.notes, " ")));
  }
  return without_empty_columns(grid);
}

std::string headline(const Report& report) {
  std::string text = field_as<double>(report.run, "seconds_per_rate") ? "Generator benchmark" : report.game.name;
  if (const auto bet = field_as<std::string>(report.run, "bet")) {
    text += ", bet " + *bet;
  }
  if (const auto rounds = field_as<std::int64_t>(report.run, "rounds")) {
    text += ": " + counted(static_cast<std::uint64_t>(*rounds), "round");
  }
  if (const auto sessions = field_as<std::int64_t>(report.run, "sessions")) {
    text = fmt::format("{}, {}: {}", report.game.name, field_as<std::string>(report.run, "strategy").value_or(""),
                       counted(static_cast<std::uint64_t>(*sessions), "session"));
    for (const char* term : {"bet", "unit", "bankroll", "goal", "max_rounds"}) {
      const std::string value = show_cell(find_field(report.run, term), Style::text);
      text += value.empty() ? "" : fmt::format(", {} {}", term, value);
    }
  }
  if (const auto seed = field_as<std::string>(report.run, "seed")) {
    text += ", seed " + *seed;
  }
  if (const auto against = field_as<std::string>(report.run, "against")) {
    text += ", against the exact values of " + *against;
  }
  if (field_as<bool>(report.run, "complete") == false) {
    text += " (INCOMPLETE: stopped early)";
  }
  return text;
}

std::string verdict_sentence(const Report& report) {
  constexpr std::size_t max_named = 8;
  if (!report.verdict) {
    return "";
  }
  if (report.verdict == Verdict::inconclusive) {
    return "INCONCLUSIVE: no check could be made.";
  }
  CheckCounts counts = count_checks(report);
  const std::optional<double> alpha = field_as<double>(report.run, "alpha");
  const std::string risk =
      alpha ? fmt::format(" A correct game fails at most 1 time in {}.", show_number(1 / *alpha)) : "";
  if (counts.failed.empty()) {
    return fmt::format("PASS: {} made, and none fails.{}", counted(counts.made, "check"), risk);
  }
  const std::size_t failed = counts.failed.size();
  counts.failed.resize(std::min(failed, max_named));
  return fmt::format("FAIL: {} of {} ({}{}).{}", failed, counted(counts.made, "check"), fmt::join(counts.failed, ", "),
                     failed > max_named ? ", ..." : "", risk);
}

std::string show_rate(double rate) {
  for (const auto& [size, name] : {std::pair{1e9, " billion"}, {1e6, " million"}}) {
    if (rate >= size) {
      return show_rough(rate / size) + name;
    }
  }
  return show_rough(rate);
}

std::string execution_sentence(const Report& report) {
  const auto seconds = field_as<double>(report.execution, "seconds");
  const auto threads = field_as<std::int64_t>(report.execution, "threads");
  if (!seconds || !threads) {
    return "";
  }
  std::string text =
      fmt::format("{} s on {} ({})", show_rough(*seconds), counted(static_cast<std::uint64_t>(*threads), "thread"),
                  field_as<std::string>(report.execution, "isa").value_or(""));
  if (const auto rounds = field_as<std::int64_t>(report.run, "rounds");
      rounds && *seconds > 0 && !field_as<std::int64_t>(report.execution, "resumed")) {
    text += fmt::format(", {} rounds a second", show_rate(static_cast<double>(*rounds) / *seconds));
  }
  return text;
}

double confidence_of(const Report& report) { return field_as<double>(report.run, "confidence").value_or(0); }

}  // namespace longrun
