#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/audit/logs/outcome_sample.hpp"
#include "analysis/audit/logs/value_list.hpp"

namespace longrun {

enum class ColumnUse : std::uint8_t {
  /// One column holds the outcomes, or two hold their halves.
  whole,
  /// Each row fills one of the columns, as when there is one for each colour.
  one_of,
  /// Each column is a group of its own.
  each,
  /// One column holds all of a round's outcomes, with spaces between them.
  several
};

/// Where a log keeps its outcomes.
struct OutcomeLayout {
  /// This is set if every cell is a value. Otherwise the log is a table.
  std::optional<ListStyle> list;
  Columns columns;
  ColumnUse use = ColumnUse::whole;
  /// This is set in a table of counts.
  std::optional<std::size_t> count;
  /// A column that restates something of each outcome, and so checks it.
  std::optional<std::size_t> witness;
  std::optional<std::size_t> group;
};

/// The outcomes in a cell that holds several.
std::vector<std::string> outcomes_in_cell(std::string_view cell);

/// The text of the outcomes in these rows.
std::vector<std::string> values_in(std::span<const SampleRow> rows, const OutcomeLayout& layout,
                                   const OutcomeGrammar& grammar);

TableHints outcome_hints(const OutcomeGrammar& grammar, const LogRequest& request);

/// Works it out from the sample. Throws InputError where that leaves a doubt.
OutcomeLayout find_outcome_layout(const LogRows& rows, const LogTable& table, const OutcomeGrammar& grammar,
                                  const LogRequest& request);

/// How to read the log as a list, in which every cell is a value. Nothing if it is a table.
std::optional<ListStyle> find_list(const OutcomeSample& sample);

}  // namespace longrun
