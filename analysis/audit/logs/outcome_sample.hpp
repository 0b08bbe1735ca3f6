#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/audit/logs/log_table.hpp"
#include "analysis/audit/logs/outcome_grammar.hpp"

namespace longrun {

using Columns = std::vector<std::size_t>;

inline constexpr std::string_view sure_count_headings =
    "count|counts|frequency|freq|hits|occurrences|observed|tally|times|anzahl|häufigkeit|fréquence|frecuencia";
inline constexpr std::string_view group_headings = "table|wheel|tisch";
inline constexpr std::string_view unrelated_headings =
    "id|#|index|row|seq|table|wheel|machine|time|date|day|hour|minute|month|week|shift|dealer|croupier|shooter|"
    "player|players|bet|bets|stake|wager|payout|amount|balance|position|code|dozen|column|sector|point|speed|"
    "session|previous|prev|last|predicted|prediction|spin number|round number|game number|roll number|throw number";

/// What the sample shows of one column, taken as outcomes or as halves.
struct ColumnTraits {
  double valid_share = 0;
  bool counts_rows = false;
  /// It changes as often and as widely as a game's results do.
  bool is_lively = false;
  /// It is 1 for valid values that vary as widely as the game's do, and less by the share that is invalid or missing.
  double fit = 0;
  /// It has two or three values, or a few single digits, as a flag or a code has.
  bool is_code = false;
};

inline bool is_plausible(const ColumnTraits& traits, double least_share) {
  return traits.valid_share >= least_share && traits.is_lively && !traits.counts_rows;
}

/// The first rows of a log of outcomes, and what they show of each column.
struct OutcomeSample {
  OutcomeSample(const LogRows& log_rows, const LogTable& log_table, const OutcomeGrammar& game_grammar);

  [[nodiscard]] ColumnTraits traits_of(Cells cells, bool as_halves, bool may_count_rows) const;
  [[nodiscard]] ColumnTraits traits_of(std::size_t column, bool as_halves) const;
  [[nodiscard]] bool is_headed(std::size_t column, std::string_view phrases) const;
  /// There is one for each row of `body`.
  [[nodiscard]] std::vector<std::optional<std::uint8_t>> outcomes_in(const Columns& columns) const;
  /// A column that restates something of the outcomes in these.
  [[nodiscard]] std::optional<std::size_t> witness_of(const Columns& columns) const;
  /// These columns may each hold half of an outcome.
  [[nodiscard]] Columns half_columns() const;

  template <class Test>
  [[nodiscard]] Columns columns_where(const Test& test) const {
    Columns columns;
    for (std::size_t column = 0; column < std::min(table.width(), max_log_columns); ++column) {
      if (column != group && test(column)) {
        columns.push_back(column);
      }
    }
    return columns;
  }

  const LogRows& rows;
  const LogTable& table;
  const OutcomeGrammar& grammar;
  OutcomeWords words;
  /// The rows of data.
  std::vector<SampleRow> body;
  bool has_total_row = false;
  /// The column that the option `by` names, which `columns_where` leaves out.
  std::optional<std::size_t> group;
};

/// The "17" of "17:", as in a line "17: 21".
std::string_view without_colon(std::string_view cell);

/// The text of a row's outcome, which may be held in `buffer`.
std::string_view outcome_text(Cells cells, const Columns& columns, std::string& buffer);

}  // namespace longrun
