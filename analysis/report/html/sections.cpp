#include "analysis/report/html/sections.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/exact_words.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/report/glossary.hpp"
#include "analysis/report/html/markup.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/verdict_words.hpp"
#include "engine/support/text.hpp"

namespace longrun::html {
namespace {

constexpr std::size_t max_tiles = 4;
constexpr std::size_t max_tile_fraction_length = 16;
constexpr std::size_t max_open_rows = 30;
constexpr std::size_t max_data_rows = 500;
constexpr std::size_t max_parts_in_full = 12;

std::string tiles_of(const Findings& findings) {
  std::string tiles;
  std::size_t count = 0;
  Grid shown;
  for (const Metric& metric : findings.metrics) {
    const bool repeats = metric.name == "base_hit_frequency" || metric.name == "win_probability";
    if (count == max_tiles || repeats || metric.label.empty() || (!metric.observed && !metric.exact)) {
      continue;
    }
    std::string beneath;
    if (metric.observed && metric.exact) {
      beneath = "exact " + show_exact_value(*metric.exact, metric.style);
    } else if (metric.exact && metric.exact->fraction && metric.exact->fraction->get_den() != 1 &&
               metric.exact->fraction->get_str().size() <= max_tile_fraction_length) {
      beneath = metric.exact->fraction->get_str();
    }
    tiles += fmt::format("<div>{}{}{}</div>", element("dt", metric.label),
                         element("dd", metric.observed ? show_cell(*metric.observed, metric.style)
                                                       : show_exact_value(*metric.exact, metric.style)),
                         element("dd", beneath));
    // A standard deviation needs no more words than those beside its table.
    shown.explain(metric.name == "std_dev" ? "" : meaning_of_metric(metric.name));
    ++count;
  }
  return count < 2 ? "" : "<dl class=\"tiles\">" + tiles + "</dl>\n" + key_of(shown);
}

std::string plot_grid(const std::string& figures) {
  return figures.empty() ? "" : "<div class=\"plots\">\n" + figures + "</div>\n";
}

std::string plots_of(const Report& report, const Findings& findings) {
  const std::string wheel = wheel_plot(report, findings);
  const std::string wins = win_distribution_plot(findings);
  return convergence_plots(report, findings) + bankroll_plot(report, findings) + still_playing_plot(findings) +
         final_bankroll_plot(report, findings) + wheel + wins + (wins.empty() ? outcomes_plot(report, findings) : "") +
         (wheel.empty() ? deviations_plot(report, findings) : "") + (wheel.empty() ? return_plots(findings) : "");
}

std::string titled_table(std::string_view tag, const std::string& title, const Grid& grid,
                         TableLook look = TableLook::plain) {
  return grid.rows.empty() ? "" : element(tag, title) + table_of(grid, title, look);
}

// A table that the text report leaves out is shown under its keys in JSON.
std::string data_table(Table table) {
  const std::size_t rows = table.rows.size();
  table.rows.resize(std::min(rows, max_data_rows));
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const bool has_text = std::ranges::any_of(table.rows, [&](const std::vector<Cell>& row) {
      return i < row.size() && std::holds_alternative<std::string>(row[i]);
    });
    table.columns[i].heading = table.columns[i].key;
    table.columns[i].style = has_text ? Style::text : Style::number;
  }
  const std::string cut = rows > max_data_rows ? fmt::format(", the first {}", max_data_rows) : "";
  return folded(fmt::format("Data: {} ({}{})", figure_in_words(table.key), counted(rows, "row"), cut),
                table_of(table_grid(table), table.key));
}

std::string checks_table(const Report& report, const std::vector<Check>& checks, std::string_view tag,
                         const std::string& title) {
  std::string key = key_to_checks(report, checks);
  std::ranges::replace(key, '\n', ' ');
  return titled_table(tag, title, checks_grid(checks, false), TableLook::checks) + element("p", key, "key");
}

std::string tables_of(const Report& report, const Findings& findings, std::string_view tag) {
  std::string markup = titled_table(tag, "Figures", metrics_grid(findings, confidence_of(report))) +
                       checks_table(report, findings.checks, tag, "Checks");
  for (const std::string& note : findings.notes) {
    markup += element("p", note, "note");
  }
  const Grid outcomes = outcomes_grid({.outcomes = findings.outcomes}, findings.outcomes.size());
  std::string data;
  if (outcomes.rows.size() > max_open_rows || findings.outcomes_repeat_tables) {
    data = folded(fmt::format("All {} outcomes", outcomes.rows.size()), table_of(outcomes, "Outcomes"));
  } else {
    markup += titled_table(tag, "Outcomes", outcomes);
  }
  for (const Table& table : findings.tables) {
    if (table.title.empty()) {
      data += table.key == "wheel" || table.key == "window" ? "" : data_table(table);
    } else {
      const Grid grid = table_grid(table);
      markup += grid.rows.size() > max_data_rows
                    ? folded(fmt::format("{} ({})", table.title, counted(grid.rows.size(), "row")),
                             table_of(grid, table.title))
                    : titled_table(tag, table.title, grid, table.key == "chart" ? TableLook::chart : TableLook::plain);
      markup += table.key == "lines" ? plot_grid(lines_plots(findings)) : "";
    }
  }
  return markup + data;
}

// A summary table has no room for some metrics, which it marks by leaving out their labels.
std::string part_section(const Report& report, Part part) {
  for (Metric& metric : part.metrics) {
    if (!report.parts_heading.empty()) {
      metric.label = label_of(metric);
    }
  }
  const std::string name = report.parts_heading.empty() ? part.name : report.parts_heading + " " + part.name;
  const std::string verdict = part.verdict == Verdict::fail ? ": FAIL" : "";
  return fmt::format("<section class=\"part\">{}{}{}{}</section>\n", element("h2", name + verdict),
                     report.parts_heading.empty() ? tiles_of(part) : "", plot_grid(plots_of(report, part)),
                     tables_of(report, part, "h3"));
}

// Rows that fail come first, so that one among hundreds is seen.
std::string parts_summary(const Report& report) {
  const Grid grid = parts_grid(report);
  Grid sorted{.headings = grid.headings, .meanings = grid.meanings};
  for (const bool failed : {true, false}) {
    for (std::size_t i = 0; i < report.parts.size(); ++i) {
      if ((report.parts[i].verdict == Verdict::fail) == failed) {
        sorted.rows.push_back(grid.rows[i]);
      }
    }
  }
  const std::string each = lower_case(report.parts_heading);
  return titled_table("h2", "Each " + each, sorted) +
         (lists_part_checks(report) ? checks_table(report, part_checks(report), "h2", "Checks of each " + each) : "");
}

std::string parts_of(const Report& report) {
  if (report.parts_heading.empty()) {
    std::string markup;
    for (const Part& part : report.parts) {
      markup += part_section(report, part);
    }
    return markup;
  }
  std::string failures;
  std::string others;
  std::size_t failed = 0;
  for (const Part& part : report.parts) {
    if (part.verdict == Verdict::fail) {
      failures += ++failed <= max_parts_in_full ? part_section(report, part) : "";
    } else if (report.parts.size() <= max_parts_in_full) {
      others += folded(fmt::format("{} {} in full", report.parts_heading, part.name), part_section(report, part));
    }
  }
  if (failed > max_parts_in_full) {
    failures += element("p",
                        fmt::format("Only the first {} that fail are shown in full; the JSON report has all {}.",
                                    max_parts_in_full, failed),
                        "note");
  }
  return report.parts.size() > max_open_rows ? failures + parts_summary(report)
                                             : parts_summary(report) + others + failures;
}

}  // namespace

std::string sections_of(const Report& report) {
  if (report.parts_are_columns) {
    return titled_table("h2", "Figures", side_by_side(report)) + tables_of(report, report, "h2");
  }
  const auto [main_metrics, rest] = split_main_metrics(report);
  return tiles_of(main_metrics.metrics.empty() ? rest : main_metrics) +
         plot_grid(plots_of(report, report) + parts_plots(report) + throughput_plots(report)) +
         titled_table("h2", "Main figures", metrics_grid(main_metrics, confidence_of(report))) +
         tables_of(report, rest, "h2") + parts_of(report);
}

}  // namespace longrun::html
