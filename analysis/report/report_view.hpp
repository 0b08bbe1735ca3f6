#pragma once

// A report's sections in words and rounded figures, for the writers whose readers are people.

#include <string>
#include <string_view>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// Cells ready to show, but not yet escaped. Columns with nothing in them are left out.
struct Grid {
  struct Heading {
    std::string text;
    bool numeric = false;
  };

  std::vector<Heading> headings;
  std::vector<std::vector<std::string>> rows;
  /// What its headings and labels mean, to be shown under it.
  std::vector<std::string_view> meanings{};

  /// Adds to those, unless it is empty or there already.
  void explain(std::string_view meaning);
};

Grid metrics_grid(const Findings& findings, double confidence);

/// With more than `row_limit` counted outcomes, only the few that are furthest from their expected counts.
Grid outcomes_grid(const Findings& findings, std::size_t row_limit);

/// Where text cannot wrap, `in_two_rows` puts what a check found under its question.
Grid checks_grid(const std::vector<Check>& checks, bool in_two_rows);

Grid table_grid(const Table& table);

/// One column for each part, and a row for each metric.
Grid side_by_side(const Report& report);

/// The first note, if it is also the whole narration and so stands at the top. Otherwise it is empty.
std::string notice_of(const Report& report);

/// The main metrics, and then all the report's other findings.
std::pair<Findings, Findings> split_main_metrics(const Report& report);

/// One row for each part: its metrics, observed or else exact, and its verdict.
Grid parts_grid(const Report& report);

/// Such as "Simulation of Craps, bet pass: 1,000,000 rounds, seed 42".
std::string headline(const Report& report);

/// The headline without the game's name: "Bet pass: 1,000,000 rounds, seed 42".
std::string subtitle(const Report& report);

/// Such as "0.02 s on 2 threads (avx2), 5.1 billion rounds a second". Empty if nothing was run.
std::string execution_sentence(const Report& report);

/// "5.1 billion".
std::string show_rate(double rate);

double confidence_of(const Report& report);

/// What `run.rounds` counts: "round", or in an audit "spin" or "throw".
std::string round_noun(const Report& report);

}  // namespace longrun
