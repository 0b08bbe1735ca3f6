#include "analysis/report/report_view.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/exact_words.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/report/glossary.hpp"
#include "analysis/report/table_cells.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

constexpr std::size_t outcomes_in_summary = 3;
// More would push a row's verdict and notes out of view.
constexpr std::size_t max_columns_of_fractions = 2;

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

// An estimate has at least four decimals, and enough to show two digits of the standard error. That of an event too
// rare for the run is far less than its interval, which then decides.
std::string show_estimate(std::optional<double> value, const Metric& metric) {
  if (!value) {
    return "";
  }
  if (metric.standard_error.value_or(0) <= 0 || metric.style == Style::odds) {
    return show_cell(*value, metric.style);
  }
  const double scale = metric.style == Style::percent ? 100 : 1;
  const double width = metric.interval ? metric.interval->high - metric.interval->low : 0;
  const double error = scale * std::max(metric.standard_error.value_or(0), std::min(width / 100, 1.0));
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(error))), 4, 12);
  const auto is_rounded_to = [&](double end) {
    return *value != end && std::abs(scale * (*value - end)) < std::pow(10.0, -decimals);
  };
  if (is_rounded_to(0) || (metric.style == Style::percent && is_rounded_to(1))) {
    return show_cell(*value, metric.style);
  }
  return show_fixed(scale * *value, decimals) + (metric.style == Style::percent ? "%" : "");
}

// The standard error of a share comes from its exact value, so it is unknown where that is lost in its error.
std::string show_standard_error(const Metric& metric) {
  const bool is_lost = metric.style == Style::percent && metric.exact && metric.exact->error_bound > 0 &&
                       metric.observed == 0.0 && is_near_zero(as_reported(*metric.exact));
  return is_lost ? "" : show_estimate(metric.standard_error, metric);
}

std::string show_interval(const Metric& metric) {
  if (!metric.interval) {
    return "";
  }
  const auto [low, high] = *metric.interval;
  return low == high && metric.standard_error == 0.0
             ? "never varies"
             : show_estimate(low, metric) + " to " + show_estimate(high, metric);
}

// The exact value has the decimals of the estimate beside it.
std::string show_exact_of(const Metric& metric) {
  if (!metric.exact) {
    return "";
  }
  const Exact reported = as_reported(*metric.exact);
  return is_near_zero(reported) && reported.error_bound > 0 ? show_exact_value(*metric.exact, metric.style)
                                                            : show_estimate(reported.value, metric);
}

std::string show_p_value(std::optional<double> p_value) { return p_value ? show_cell(*p_value, Style::p_value) : ""; }

const char* verdict_word(Verdict verdict) { return verdict == Verdict::fail ? "FAIL" : verdict_name(verdict); }

const char* answer_word(Verdict verdict) {
  if (verdict == Verdict::skipped) {
    return "Not tested: ";
  }
  return verdict == Verdict::fail ? "No: " : "Yes: ";
}

// The joint is the punctuation that joins the terms of a run to the game's name.
struct RunTerms {
  std::string joint;
  std::string text;

  void add(const char* separator, const std::string& term) {
    (text.empty() ? joint : text) += separator;
    text += term;
  }
};

RunTerms run_terms(const Report& report, const std::string& bet_word) {
  RunTerms terms;
  if (const auto sessions = field_as<std::int64_t>(report.run, "sessions")) {
    terms.add(", ", field_as<std::string>(report.run, "strategy").value_or("") + ": " +
                        counted(static_cast<std::uint64_t>(*sessions), "session"));
    for (const char* term : {"bet", "unit", "bankroll", "goal", "max_rounds", "max_shooters"}) {
      if (const std::string value = show_cell(find_field(report.run, term), Style::text); !value.empty()) {
        terms.add(", ", fmt::format("{} {}", figure_in_words(term), value));
      }
    }
  } else {
    if (const auto bet = field_as<std::string>(report.run, "bet")) {
      terms.add(", ", bet_word + " " + *bet);
    }
    if (const auto rounds = field_as<std::int64_t>(report.run, "rounds")) {
      terms.add(": ", counted(static_cast<std::uint64_t>(*rounds), round_noun(report)));
    }
  }
  if (const auto seed = field_as<std::string>(report.run, "seed")) {
    terms.add(", ", "seed " + *seed);
  }
  if (const auto against = field_as<std::string>(report.run, "against")) {
    terms.add(", ", "against the exact values of " + *against);
  }
  if (field_as<bool>(report.run, "complete") == false) {
    terms.add(" ", "(INCOMPLETE: stopped early)");
  }
  return terms;
}

}  // namespace

void Grid::explain(std::string_view meaning) {
  if (!meaning.empty() && std::ranges::count(meanings, meaning) == 0) {
    meanings.push_back(meaning);
  }
}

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
    grid.rows.push_back({metric.label, show_estimate(metric.observed, metric), show_standard_error(metric),
                         show_interval(metric), show_exact_of(metric),
                         metric.exact ? show_exact_form(*metric.exact, metric.style) : ""});
    grid.explain(meaning_of_metric(metric.name));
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
  Grid grid{.headings = {
                {title}, {"Stakes", true}, {"Pays", true}, {"Count", true}, {"Observed", true}, {"Exact", true}, {""}}};
  for (const OutcomeRow& outcome : outcomes) {
    const std::optional<Exact>& chance = outcome.probability;
    const bool has_form = chance && !is_near_zero(as_reported(*chance));
    grid.rows.push_back(
        {outcome.name, outcome.stake ? show_number(to_double(*outcome.stake)) : "",
         outcome.pay ? show_number(to_double(*outcome.pay)) : "", outcome.count ? with_commas(*outcome.count) : "",
         outcome.count && total > 0 ? show_percent(static_cast<double>(*outcome.count) / total) : "",
         chance ? show_chance(as_reported(*chance)) : "", has_form ? show_exact_form(*chance, Style::percent) : ""});
  }
  return without_empty_columns(grid);
}

Grid checks_grid(const std::vector<Check>& checks, bool in_two_rows) {
  Grid grid{.headings = {{"Check"}, {"Verdict"}, {"p-value", true}, {"Adjusted", true}, {""}}};
  for (const Check& check : checks) {
    grid.rows.push_back({label_of(check), verdict_word(check.verdict), show_p_value(check.p_value),
                         show_p_value(check.adjusted_p_value), check.question});
    std::string found = check.detail;
    if (check.question.empty()) {
      grid.rows.back().back() = found;
    } else if (!found.empty()) {
      found.insert(0, answer_word(check.verdict));
      if (in_two_rows) {
        grid.rows.push_back({"", "", "", "", found});
      } else {
        grid.rows.back().back() += " " + found;
      }
    }
  }
  return without_empty_columns(grid);
}

Grid table_grid(const Table& table) {
  Grid grid{.rows = std::vector<std::vector<std::string>>(table.rows.size())};
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const Column& column = table.columns[i];
    // A column that shows only its short fractions would be full of gaps.
    const auto has_long_fraction = [&](const std::vector<Cell>& row) {
      return i < row.size() && row[i] != Cell() && show_cell(row[i], Style::fraction).empty();
    };
    if (column.heading.empty() ||
        (column.style == Style::fraction && std::ranges::any_of(table.rows, has_long_fraction))) {
      continue;
    }
    grid.headings.push_back(
        {.text = column.heading, .numeric = column.style != Style::text && column.style != Style::fraction});
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      grid.rows[row].push_back(show_table_cell(table, row, i));
    }
    if (std::ranges::any_of(grid.rows, [](const auto& row) { return !row.back().empty(); })) {
      grid.explain(meaning_of_column(table.key, column.key));
    }
  }
  return without_empty_columns(grid);
}

// The columns are the first of each labelled metric that any part has, told apart by `key`.
std::vector<const Metric*> part_columns(const Report& report, std::string Metric::* key) {
  std::vector<const Metric*> columns;
  for (const Part& part : report.parts) {
    for (const Metric& metric : part.metrics) {
      if (!metric.label.empty() && std::ranges::find(columns, metric.*key, key) == columns.end()) {
        columns.push_back(&metric);
      }
    }
  }
  return columns;
}

Grid side_by_side(const Report& report) {
  Grid grid{.headings = {{""}}};
  for (const Part& part : report.parts) {
    grid.headings.push_back({part.name, true});
  }
  // Games may give one name to different figures, such as an edge for each spin and for each roll.
  for (const Metric* first : part_columns(report, &Metric::label)) {
    std::vector<std::string>& row = grid.rows.emplace_back(1, first->label);
    grid.explain(meaning_of_metric(first->name));
    for (const Part& part : report.parts) {
      const auto found = std::ranges::find(part.metrics, first->label, &Metric::label);
      const Metric* metric = found != part.metrics.end() ? &*found : nullptr;
      if (metric != nullptr && metric->exact && std::isinf(metric->exact->value)) {
        row.emplace_back("no limit");
      } else if (metric == nullptr || metric->exact) {
        row.push_back(metric != nullptr ? show_exact_value(*metric->exact, metric->style) : "");
      } else {
        const std::string error = show_estimate(metric->standard_error, *metric);
        row.push_back(show_estimate(metric->observed, *metric) + (error.empty() ? "" : " ± " + error));
      }
    }
  }
  return grid;
}

std::string notice_of(const Report& report) {
  const auto found =
      std::ranges::find_if(report.notes, [&](const std::string& note) { return report.narration == note + "\n"; });
  return found != report.notes.end() ? *found : "";
}

std::pair<Findings, Findings> split_main_metrics(const Report& report) {
  Findings first;
  Findings rest = report;
  std::erase(rest.notes, notice_of(report));
  for (const std::string& name : report.main_metrics) {
    if (const auto found = std::ranges::find(rest.metrics, name, &Metric::name); found != rest.metrics.end()) {
      first.metrics.push_back(*found);
      rest.metrics.erase(found);
    }
  }
  return {std::move(first), std::move(rest)};
}

Grid parts_grid(const Report& report) {
  const std::vector<const Metric*> columns = part_columns(report, &Metric::name);
  Grid grid{.headings = {{report.parts_heading}}};
  for (const Metric* column : columns) {
    grid.headings.insert(grid.headings.end(), {{column->label, true}, {""}});
    grid.explain(meaning_of_metric(column->name));
  }
  grid.headings.insert(grid.headings.end(), {{"Verdict"}, {""}});
  for (const Part& part : report.parts) {
    std::vector<std::string>& row = grid.rows.emplace_back(1, part.name);
    std::size_t shares = 0;
    for (const Metric* column : columns) {
      const Metric* found = find_metric(part, column->name);
      const Metric metric = found != nullptr ? *found : Metric();
      const bool shows_exact = !metric.observed && metric.exact;
      row.push_back(shows_exact ? show_exact_of(metric) : show_estimate(metric.observed, metric));
      const bool has_form = column->style == Style::percent && ++shares <= max_columns_of_fractions;
      row.push_back(shows_exact && has_form ? show_exact_form(*metric.exact, metric.style) : "");
    }
    std::vector<std::string> notes = part.notes;
    std::erase_if(notes, [&](const std::string& note) { return std::ranges::count(report.notes, note) > 0; });
    const auto failed = std::ranges::find(part.checks, Verdict::fail, &Check::verdict);
    row.emplace_back(part.verdict ? verdict_word(*part.verdict) : "");
    row.push_back(failed != part.checks.end() ? label_of(*failed) + ": " + failed->detail
                                              : fmt::format("{}", fmt::join(notes, " ")));
  }
  return without_empty_columns(grid);
}

std::string headline(const Report& report) {
  const RunTerms terms = run_terms(report, "bet");
  const bool has_both = !report.title.empty() && !report.game.name.empty();
  // What is audited with no game file, such as a generator, has a description in place of a name.
  const bool is_described = has_both && report.title == "Audit" && report.game.digest.empty();
  const std::string name = is_described ? "a " + lower_case(report.game.name) : report.game.name;
  return report.title + (has_both ? " of " : "") + name + terms.joint + terms.text;
}

std::string subtitle(const Report& report) { return run_terms(report, "Bet").text; }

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
  if (const double total = field_as<double>(report.execution, "total_seconds").value_or(0);
      total > 1.1 * *seconds + 0.1) {
    text += fmt::format("; {} s with the exact figures", show_rough(total));
  }
  return text;
}

double confidence_of(const Report& report) { return field_as<double>(report.run, "confidence").value_or(0); }

std::string round_noun(const Report& report) { return field_as<std::string>(report.run, "counted").value_or("round"); }

}  // namespace longrun
