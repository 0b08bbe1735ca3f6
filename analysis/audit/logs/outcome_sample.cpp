#include "analysis/audit/logs/outcome_sample.hpp"

#include <cmath>
#include <set>

#include "engine/support/lists.hpp"

namespace longrun {

OutcomeSample::OutcomeSample(const LogRows& log_rows, const LogTable& log_table, const OutcomeGrammar& game_grammar)
    : rows(log_rows), table(log_table), grammar(game_grammar), words(grammar.words()) {
  for (const SampleRow& row : rows.sample()) {
    if (std::ranges::any_of(row.cells, is_total_label)) {
      has_total_row = true;
    } else if (!table.repeats_top(row.cells) && !table.is_remark(row.cells)) {
      body.push_back(row);
      if (table.has_headings() && rows.delimiter() != ' ') {
        std::ranges::replace_if(body.back().cells, is_dash, std::string_view());
      }
    }
  }
}

ColumnTraits OutcomeSample::traits_of(Cells cells, bool as_halves, bool may_count_rows) const {
  std::set<std::string_view> different;
  std::size_t valid = 0;
  std::size_t repeats = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (as_halves ? grammar.is_half(cells[i]) : grammar.resembles(cells[i])) {
      ++valid;
      different.insert(cells[i]);
    }
    repeats += i > 0 && cells[i] == cells[i - 1] ? 1U : 0U;
  }
  const auto variety = static_cast<double>(as_halves ? words.half_variety : words.variety);
  const double expected = variety * (1 - std::pow(1 - 1 / variety, static_cast<double>(valid)));
  const bool is_steady = cells.size() >= 12
                             ? static_cast<double>(repeats) >= (0.62 + 1 / variety) * static_cast<double>(cells.size())
                             : may_count_rows && cells.size() >= 4 && repeats + 1 == cells.size();
  const bool is_narrow = valid >= 20 && static_cast<double>(different.size()) < 0.55 * expected;
  const double valid_share = static_cast<double>(valid) / static_cast<double>(std::max<std::size_t>(cells.size(), 1));
  const double breadth = static_cast<double>(different.size()) / std::max(expected, 1.0);
  const auto is_digit = [](std::string_view cell) { return cell.size() == 1 && is_ascii_digit(cell[0]); };
  return {.valid_share = valid_share,
          .counts_rows = (may_count_rows || cells.size() >= 8) && counts_rows(cells),
          .is_lively = !is_steady && !is_narrow,
          .fit = valid_share * std::min(1.0, breadth),
          .is_code = valid >= 12 && breadth < 0.5 && different.size() > 1 &&
                     (different.size() <= 3 || std::ranges::all_of(different, is_digit))};
}

ColumnTraits OutcomeSample::traits_of(std::size_t column, bool as_halves) const {
  return traits_of(column_cells(body, column), as_halves, column == 0 && !as_halves);
}

bool OutcomeSample::is_headed(std::size_t column, std::string_view phrases) const {
  return has_phrase(table.words_of(column), phrases);
}

std::vector<std::optional<std::uint8_t>> OutcomeSample::outcomes_in(const Columns& columns) const {
  std::string buffer;
  return mapped(body, [&](const SampleRow& row) { return grammar.read(outcome_text(row.cells, columns, buffer)); });
}

std::optional<std::size_t> OutcomeSample::witness_of(const Columns& columns) const {
  const auto outcomes = outcomes_in(columns);
  const Columns found = columns_where([&](std::size_t column) {
    std::size_t agreeing = 0;
    std::size_t related = 0;
    for (std::size_t row = 0; row < body.size(); ++row) {
      if (outcomes[row]) {
        const Agreement agreement = grammar.compare(*outcomes[row], body[row].at(column));
        agreeing += agreement == Agreement::agrees ? 1U : 0U;
        related += agreement == Agreement::unrelated ? 0U : 1U;
      }
    }
    return std::ranges::count(columns, column) == 0 && !is_headed(column, unrelated_headings) && agreeing > 0 &&
           4 * agreeing >= 3 * related;
  });
  return found.empty() ? std::nullopt : std::optional(found.front());
}

Columns OutcomeSample::half_columns() const {
  if (words.half_headings.empty()) {
    return {};
  }
  const Columns headed = columns_where([&](std::size_t column) {
    return is_headed(column, words.half_headings) && !is_headed(column, "total|sum") &&
           traits_of(column, true).valid_share >= 0.5;
  });
  return headed.size() == 2 ? headed : columns_where([&](std::size_t column) {
    return !is_headed(column, unrelated_headings) && is_plausible(traits_of(column, true), 0.75);
  });
}

std::string_view without_colon(std::string_view cell) {
  return cell.size() > 1 && (cell.ends_with(':') || cell.ends_with('=')) ? cell.substr(0, cell.size() - 1) : cell;
}

std::string_view outcome_text(Cells cells, const Columns& columns, std::string& buffer) {
  if (columns.size() == 1) {
    return without_colon(cell_at(cells, columns[0]));
  }
  const std::string_view first = cell_at(cells, columns[0]);
  const std::string_view second = cell_at(cells, columns[1]);
  if (first.empty() && second.empty()) {
    return {};
  }
  // A half alone must not pass for a whole outcome.
  return buffer.assign(first.empty() ? "?" : first).append(" ").append(second.empty() ? "?" : second);
}

}  // namespace longrun
