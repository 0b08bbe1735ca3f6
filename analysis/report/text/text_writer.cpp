#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/report/report_view.hpp"
#include "analysis/report/verdict_words.hpp"
#include "engine/support/text.hpp"
#include "longrun/analysis/writers.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_outcome_rows = 24;

std::string aligned(const Grid& grid) {
  std::vector<std::vector<std::string>> lines(1);
  std::ranges::transform(grid.headings, std::back_inserter(lines.front()), &Grid::Heading::text);
  lines.insert(lines.end(), grid.rows.begin(), grid.rows.end());
  std::vector<std::size_t> widths(grid.headings.size());
  for (std::vector<std::string>& cells : lines) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = printable(cells[i]);
      widths[i] = std::max(widths[i], display_width(cells[i]));
    }
  }
  std::string text;
  for (const std::vector<std::string>& cells : lines) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string padding(widths[i] - display_width(cells[i]), ' ');
      line += (grid.headings[i].numeric ? padding + cells[i] : cells[i] + padding) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

// A page is paragraphs with an empty line between them.
class Page {
 public:
  Page(const Report& report, const TextOptions& options)
      : report_(report), row_limit_(options.all_outcomes ? SIZE_MAX : max_outcome_rows) {}

  void add(const Grid& grid, const std::string& title = "") {
    if (grid.rows.empty()) {
      return;
    }
    add_lines((title.empty() ? "" : printable(title) + '\n') + aligned(grid));
    std::string key;
    for (const std::string_view meaning : grid.meanings) {
      key += explained_.insert(meaning).second ? std::string(meaning) + '\n' : "";
    }
    add_lines(key);
  }

  void add_lines(const std::string& lines) {
    if (!lines.empty()) {
      text_ += (text_.empty() ? "" : "\n") + lines;
    }
  }

  void add_narration(std::string_view narration) {
    std::string lines;
    while (!narration.empty()) {
      const std::size_t end = std::min(narration.find('\n'), narration.size() - 1) + 1;
      lines += printable(narration.substr(0, std::min(narration.find('\n'), end))) + '\n';
      narration.remove_prefix(end);
    }
    add_lines(lines);
  }

  void add(const std::vector<Check>& checks) {
    add(checks_grid(checks, true));
    if (const std::string key = key_to_checks(report_, checks); !key.empty() && !std::exchange(has_key_, true)) {
      add_lines(key + '\n');
    }
  }

  void add(const Findings& findings, double confidence) {
    add(metrics_grid(findings, confidence));
    const Grid outcomes = outcomes_grid(findings, row_limit_);
    add(outcomes);
    if (!outcomes.rows.empty() && outcomes.rows.size() < findings.outcomes.size()) {
      text_ += option_words("all_outcomes") + " lists them all.\n";
    }
    for (const Table& table : findings.tables) {
      if (!table.title.empty()) {
        add(table_grid(table), table.title);
      }
    }
    add(findings.checks);
    std::string notes;
    for (const std::string& note : findings.notes) {
      notes += printable(note) + '\n';
    }
    add_lines(notes);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  const Report& report_;
  std::size_t row_limit_;
  bool has_key_ = false;
  std::set<std::string_view> explained_;
  std::string text_;
};

std::string as_line(const std::string& text) { return text.empty() ? "" : printable(text) + '\n'; }

std::string coloured_verdict(const Report& report) {
  const std::string line = as_line(verdict_sentence(report));
  const std::size_t word_end = line.find(':');
  constexpr int red = 31;
  constexpr int green = 32;
  constexpr int yellow = 33;
  const int unless_failed = report.verdict == Verdict::pass ? green : yellow;
  const int code = report.verdict == Verdict::fail ? red : unless_failed;
  return line.empty() ? ""
                      : fmt::format("\x1b[1;{}m{}\x1b[0m{}", code, line.substr(0, word_end), line.substr(word_end));
}

}  // namespace

std::string to_text(const Report& report, bool colour) { return to_text(report, TextOptions{.colour = colour}); }

std::string to_text(const Report& report, const TextOptions& options) {
  Page page(report, options);
  page.add_lines(as_line(headline(report)));
  page.add_narration(report.narration);
  const auto [main_metrics, rest] = split_main_metrics(report);
  page.add(report.parts_are_columns ? side_by_side(report) : metrics_grid(main_metrics, confidence_of(report)));
  page.add(rest, confidence_of(report));
  if (report.parts_heading.empty()) {
    for (const Part& part : report.parts) {
      page.add_lines(as_line("== " + part.name + " =="));
      page.add(part, confidence_of(report));
    }
  } else if (!report.parts_are_columns) {
    page.add(parts_grid(report));
  }
  if (lists_part_checks(report)) {
    page.add(part_checks(report));
  }
  const std::string retest = retest_command(report);
  page.add_lines((options.colour ? coloured_verdict(report) : as_line(verdict_sentence(report))) +
                 (retest.empty() ? "" : "To settle it, run:\n  " + as_line(retest)) +
                 as_line(execution_sentence(report)));
  return page.text();
}

}  // namespace longrun
