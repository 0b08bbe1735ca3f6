#pragma once

// Recognises tables of counts. Each function throws InputError where the sample leaves a doubt.

#include "analysis/audit/logs/outcome_sample.hpp"

namespace longrun {

struct CountColumns {
  Columns outcomes;
  std::size_t count = 0;
};

/// Knows a table of counts by a column that lists the outcomes, whatever its headings.
std::optional<CountColumns> find_counts(const OutcomeSample& sample);

/// The column that is headed as the counts of these outcomes. `are_named` if the user chose them.
std::optional<std::size_t> count_column_for(const OutcomeSample& sample, const Columns& columns, bool are_named);

/// Outcomes in one row and counts in the next would otherwise pass for a list.
void refuse_counts_across(const OutcomeSample& sample);

/// Throws InputError if values that would be read as one outcome each may be a table's counts, or its outcomes.
void refuse_half_of_counts(const OutcomeSample& sample, const std::vector<std::string>& values);

}  // namespace longrun
