#pragma once

#include <optional>
#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// A number up to 2^53, and digits as text past that, where JSON readers would round it.
Cell count_cell(const Integer& count);

/// Rounded to 8 digits, for a value whose last ones depend on the maths library.
Cell estimate_cell(double value);

/// The N of "1 in N". It is empty for a chance that is mostly error.
Cell odds_cell(const Exact& chance);

/// Adds `value` and the columns `fraction` and `error_bound` that go with it.
std::vector<Column> with_exact_columns(std::vector<Column> columns, const Column& value);

/// Adds the cells for those three columns.
std::vector<Cell> with_exact(std::vector<Cell> cells, const Exact& exact);

/// A value as a report gives it. A numeric one loses the digits that its error bound leaves in doubt.
Exact as_reported(const Exact& exact);

double rounded(double value, int digits);

/// The value of that field, if it has this type.
template <class Value>
std::optional<Value> field_as(const Fields& fields, const std::string& key) {
  const Cell cell = find_field(fields, key);
  return std::holds_alternative<Value>(cell) ? std::optional(std::get<Value>(cell)) : std::nullopt;
}

}  // namespace longrun
