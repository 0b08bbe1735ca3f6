#pragma once

// Exact values as people read them. A value that is too small to tell from 0 is never shown as 0.

#include <string>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// The value, or "under 0.0001%" for a share that is no larger than its error bound.
std::string show_exact_value(const Exact& exact, Style style);

/// What goes beside the value: a short fraction, an error bound, "exactly" for a share of 0, or "under 1 in N".
std::string show_exact_form(const Exact& exact, Style style);

/// A percentage, "cannot happen", or "under 1 in N". `chance` is as `as_reported` gives it.
std::string show_chance(const Exact& chance);

/// Whether a share, as `as_reported` gives it, is 0 or too small to tell from 0.
bool is_near_zero(const Exact& share);

/// A cell of a table. A share is read together with any fraction and error bound in the columns after it.
std::string show_table_cell(const Table& table, std::size_t row, std::size_t column);

}  // namespace longrun
