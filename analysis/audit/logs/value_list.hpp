#pragma once

#include <deque>
#include <string>
#include <vector>

#include "analysis/audit/logs/cell_text.hpp"
#include "analysis/audit/logs/outcome_grammar.hpp"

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

}  // namespace longrun
