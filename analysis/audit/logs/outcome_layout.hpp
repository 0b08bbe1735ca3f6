#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "analysis/audit/logs/cell_text.hpp"
#include "analysis/audit/logs/outcome_grammar.hpp"
#include "analysis/audit/logs/outcome_sample.hpp"

namespace longrun {

struct ListStyle {
  /// It says whether commas and semicolons part values within a cell, as spaces do.
  bool commas_part_values = true;
  /// It says whether each line starts with a label, such as a date.
  bool has_labels = false;
  /// It says whether two halves in a row make an outcome.
  bool in_halves = false;
};

/// Cuts the lines of a list into the text of each value.
class ValueList {
 public:
  ValueList(const OutcomeGrammar& grammar, const ListStyle& style) : grammar_(grammar), style_(style) {}

  /// The values last until the next call.
  Cells split(Cells cells);
  /// The comment at the end of that line, from its '#' to the end of the cell.
  [[nodiscard]] std::string_view comment() const { return comment_; }

 private:
  void add_words(std::string_view cell);
  void join_names();
  /// Joins each word that `joins` accepts with its neighbour to that neighbour.
  template <class Test>
  void join_neighbours(const Test& joins);

  const OutcomeGrammar& grammar_;
  ListStyle style_;
  std::vector<std::string_view> values_;
  std::deque<std::string> joined_;
  std::string_view comment_;
};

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

// Recognises tables of counts. Each function throws InputError where the sample leaves a doubt.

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
