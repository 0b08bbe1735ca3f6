#pragma once

// Reading what a plot needs from a report.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun::html {

std::optional<double> number_in(const Cell& cell);

/// The cells of a table's column, or none if there is no such table or column.
std::vector<Cell> cells_of(const Findings& findings, std::string_view table_key, std::string_view column_key);

/// The same as numbers, with 0 for a cell that is not one.
std::vector<double> numbers_of(const Findings& findings, std::string_view table_key, std::string_view column_key);

std::vector<std::string> names_of(const Findings& findings, std::string_view table_key,
                                  std::string_view column_key = "name");

/// All the outcomes' counts together.
double total_count(const std::vector<OutcomeRow>& outcomes);

/// How far a count is from what was expected, in standard deviations. Nothing if it is too rare for that to tell.
std::optional<double> deviation_of(const OutcomeRow& outcome, double total);

/// With a sign and one decimal, as in "+1.2". One that rounds to 0 has no sign.
std::string show_deviation(double deviation);

/// What was counted: "rounds", "throws" or "sessions".
std::string counted_things(const Report& report);

}  // namespace longrun::html
