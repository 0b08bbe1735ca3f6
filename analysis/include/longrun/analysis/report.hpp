#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "longrun/analysis/exact.hpp"

namespace longrun {

/// How a figure is shown to people. JSON and CSV always hold the plain value.
enum class Style : std::uint8_t { text, count, number, percent, odds, fraction, p_value };

enum class Verdict : std::uint8_t { pass, fail, skipped, inconclusive };

struct Interval {
  double low = 0;
  double high = 0;
};

enum class IntervalEnd : std::uint8_t { none, low, high };

struct Metric {
  /// The key in JSON and CSV.
  std::string name;
  std::string label;
  Style style = Style::number;
  std::optional<double> observed;
  std::optional<double> standard_error;
  std::optional<Interval> interval;
  std::optional<Exact> exact;
  /// Wins that the run never saw could take the true value past this end of the interval, as no rule limits them.
  IntervalEnd assumed_end = IntervalEnd::none;
};

struct OutcomeRow {
  std::string name;
  std::optional<Fraction> pay;
  std::optional<std::uint64_t> count;
  std::optional<Exact> probability;
  /// All that was staked, in a game that has extra stakes.
  std::optional<Fraction> stake{};
};

struct Check {
  /// The key in JSON and CSV.
  std::string name;
  std::string method;
  std::optional<double> statistic;
  std::optional<double> p_value;
  std::optional<double> adjusted_p_value;
  Verdict verdict = Verdict::skipped;
  /// The smallest error that would have failed this check about nine times in ten.
  std::optional<double> detectable_error;
  /// In words: what the check could have shown, what it found, or why it was skipped.
  std::string detail;
  /// It is part of the question that was asked, so the report cannot pass while it is skipped.
  bool is_required = false;
  /// What it tests, as a question to which a correct game's answer is yes. It is for people alone.
  std::string question{};
  /// What people are shown in place of the name. If it is empty, the name is put into words.
  std::string label{};
};

using Cell = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

struct Column {
  std::string key;
  /// Empty for a column that only JSON and CSV hold.
  std::string heading;
  Style style = Style::text;
};

/// Any further section of a report. In JSON it is a list of objects under `key`.
struct Table {
  std::string key;
  /// Empty for a table that only JSON and CSV hold.
  std::string title;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
};

/// What a report, or one of its parts, found.
struct Findings {
  std::vector<Metric> metrics;
  std::vector<OutcomeRow> outcomes;
  std::vector<Table> tables;
  /// The tables say all that the outcomes do, so people are shown only the tables.
  bool outcomes_repeat_tables = false;
  std::vector<Check> checks;
  /// Absent when there are no checks.
  std::optional<Verdict> verdict;
  std::vector<std::string> notes;
};

struct Part : Findings {
  std::string name;
};

struct GameInfo {
  std::string name;
  std::string kind;
  std::string digest;
};

/// Named values in a fixed order.
using Fields = std::vector<std::pair<std::string, Cell>>;

struct Report : Findings {
  GameInfo game;
  /// What was asked for: rounds, seed, bet and so on.
  Fields run;
  std::vector<Part> parts;
  /// If set, people see the parts as one table, a row each, with this heading over their names.
  std::string parts_heading;
  /// Lines that tell people what happened in play. JSON and CSV have the same in tables.
  std::string narration;
  std::vector<std::string> warnings;
  /// How it was run. Nothing else in a report depends on the machine.
  Fields execution;

  /// The rest is for people alone. The title says what kind of report it is, such as "PAR sheet".
  std::string title{};
  /// The metrics of these names come first, in this order, and apart from the others.
  std::vector<std::string> main_metrics{};
  /// The parts are shown side by side, with a row for each metric.
  bool parts_are_columns = false;
};

/// The metric of that name, or null.
const Metric* find_metric(const Findings& findings, const std::string& name);

/// The value of that field, or an empty cell.
Cell find_field(const Fields& fields, const std::string& key);

const char* verdict_name(Verdict verdict);

/// The library's version, such as "1.2.3".
const char* version();

}  // namespace longrun
