#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/audit/logs/outcome_sample.hpp"
#include "analysis/audit/logs/value_list.hpp"

namespace longrun {

/// Where a log keeps its outcomes.
struct OutcomeLayout {
  /// Set if every cell is a value. Otherwise the log is a table.
  std::optional<ListStyle> list;
  /// One, or two for the halves of an outcome.
  Columns columns;
  /// Set in a table of counts.
  std::optional<std::size_t> count;
  /// A column that restates something of each outcome, and so checks it.
  std::optional<std::size_t> witness;
  std::optional<std::size_t> group;
};

TableHints outcome_hints(const OutcomeGrammar& grammar, const LogRequest& request);

/// Works it out from the sample. Throws InputError where that leaves a doubt.
OutcomeLayout find_outcome_layout(const LogRows& rows, const LogTable& table, const OutcomeGrammar& grammar,
                                  const LogRequest& request);

}  // namespace longrun
