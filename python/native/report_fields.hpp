#pragma once

// Each function lists all the fields of a part of a report. It does not compile once a field has been added.

#include <tuple>

#include "longrun/analysis/report.hpp"

namespace longrun::python {

inline auto fields_of(Interval& interval) {
  auto& [low, high] = interval;
  return std::tie(low, high);
}

inline auto fields_of(Exact& exact) {
  auto& [value, fraction, error_bound] = exact;
  return std::tie(value, fraction, error_bound);
}

inline auto fields_of(Metric& metric) {
  auto& [name, label, style, observed, standard_error, interval, exact, assumed_end] = metric;
  return std::tie(name, label, style, observed, standard_error, interval, exact, assumed_end);
}

inline auto fields_of(OutcomeRow& outcome) {
  auto& [name, pay, count, probability, stake] = outcome;
  return std::tie(name, pay, count, probability, stake);
}

inline auto fields_of(Check& check) {
  auto& [name, method, statistic, p_value, adjusted_p_value, verdict, detectable_error, detail, is_required, question,
         label] = check;
  return std::tie(name, method, statistic, p_value, adjusted_p_value, verdict, detectable_error, detail, is_required,
                  question, label);
}

inline auto fields_of(Column& column) {
  auto& [key, heading, style] = column;
  return std::tie(key, heading, style);
}

inline auto fields_of(Table& table) {
  auto& [key, title, columns, rows] = table;
  return std::tie(key, title, columns, rows);
}

inline auto fields_of(Findings& findings) {
  auto& [metrics, outcomes, tables, outcomes_repeat_tables, checks, verdict, notes] = findings;
  return std::tie(metrics, outcomes, tables, outcomes_repeat_tables, checks, verdict, notes);
}

inline auto fields_of(GameInfo& game) {
  auto& [name, kind, digest] = game;
  return std::tie(name, kind, digest);
}

inline auto fields_of(Fields::value_type& field) { return std::tie(field.first, field.second); }

// A derived struct cannot be taken apart like the others, so the tests compare pickled reports in every format.
inline auto fields_of(Part& part) { return std::tie(static_cast<Findings&>(part), part.name); }

inline auto fields_of(Report& report) {
  return std::tie(static_cast<Findings&>(report), report.game, report.run, report.parts, report.parts_heading,
                  report.narration, report.warnings, report.execution, report.title, report.main_metrics,
                  report.parts_are_columns);
}

}  // namespace longrun::python
