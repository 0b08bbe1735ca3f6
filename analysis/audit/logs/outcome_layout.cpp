#include "analysis/audit/logs/outcome_layout.hpp"

#include <fmt/format.h>

#include "analysis/audit/logs/count_layout.hpp"
#include "analysis/audit/logs/list_layout.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

void take_named_columns(const OutcomeSample& sample, const LogRequest& request, OutcomeLayout& layout) {
  for (const std::string& name : request.columns) {
    const std::size_t column = sample.table.find(name, "column");
    if (std::ranges::count(layout.columns, column) > 0 || column == sample.group) {
      sample.rows.fail_whole(fmt::format("{} is named twice; give each column once", sample.table.describe({column})));
    }
    layout.columns.push_back(column);
  }
  const Columns& named = layout.columns;
  const bool starts_with_halves = !sample.words.half_headings.empty() && named.size() >= 2 &&
                                  (named.size() > 2 || sample.traits_of(named[0], true).valid_share >= 0.6);
  const std::size_t of_outcome = starts_with_halves ? 2 : 1;
  if (named.size() > of_outcome + 1) {
    sample.rows.fail_whole(fmt::format("{} names too many columns; name that of the {}s, then any of counts",
                                       option_words("column"), sample.words.noun));
  }
  if (named.size() > of_outcome) {
    layout.count = named.back();
    layout.columns.pop_back();
  }
}

bool restates(const OutcomeSample& sample, std::size_t column, std::size_t fuller) {
  const auto agrees = [&](const SampleRow& row) {
    const auto outcome =
        std::max(column, fuller) < row.cells.size() ? sample.grammar.read(row.cells[fuller]) : std::nullopt;
    return outcome && sample.grammar.compare(*outcome, row.cells[column]) == Agreement::agrees;
  };
  return 4 * static_cast<std::size_t>(std::ranges::count_if(sample.body, agrees)) >= 3 * sample.body.size();
}

Columns find_columns(const OutcomeSample& sample) {
  Columns halves = sample.half_columns();
  if (halves.size() == 2) {
    return halves;
  }
  const auto may_hold_outcomes = [&](std::size_t column) {
    return !sample.is_headed(column, unrelated_headings) && !sample.is_headed(column, sure_count_headings);
  };
  Columns found = sample.columns_where([&](std::size_t column) {
    return may_hold_outcomes(column) && sample.is_headed(column, sample.words.sure_headings) &&
           sample.traits_of(column, false).valid_share > 0;
  });
  if (found.size() != 1) {
    found = sample.columns_where([&](std::size_t column) {
      const ColumnTraits traits = sample.traits_of(column, false);
      const bool is_likely = is_phrase(sample.table.words_of(column), sample.words.likely_headings) &&
                             traits.valid_share >= 0.3 && !counts_rows(column_cells(sample.body, column));
      return may_hold_outcomes(column) &&
             (is_likely || is_plausible(traits, 0.6) || std::ranges::count(found, column) > 0);
    });
  }
  // Of two columns that agree, the one that the other only restates says more.
  for (std::size_t i = 0; i < 2 && found.size() <= 2 && !found.empty(); ++i) {
    const Columns fuller = sample.columns_where([&](std::size_t column) {
      return column != found.back() && sample.traits_of(column, false).valid_share >= 0.6 &&
             restates(sample, found.back(), column);
    });
    if (fuller.size() == 1 && (found.size() == 1 || fuller[0] == found[0])) {
      return fuller;
    }
    std::ranges::reverse(found);
  }
  if (found.empty()) {
    sample.rows.fail_whole(fmt::format("none of {} looks like {}s of this game; check {}, or name one with {}",
                                       sample.table.describe_all(), sample.words.noun, option_words("game"),
                                       option_words("column")));
  }
  if (found.size() > 1) {
    sample.rows.fail_whole(fmt::format("{} could each hold the {}s; name the right one with {}",
                                       sample.table.describe(found), sample.words.noun, option_words("column")));
  }
  return found;
}

}  // namespace

TableHints outcome_hints(const OutcomeGrammar& grammar, const LogRequest& request) {
  const OutcomeWords words = grammar.words();
  std::string known = fmt::format("{}|{}|{}", words.sure_headings, words.likely_headings, sure_count_headings);
  for (const std::string& name : request.columns) {
    known += "|" + heading_words(name);
  }
  const auto kind_of = [&grammar](std::string_view cell) {
    if (grammar.is_qualifier(cell)) {
      return CellKind::empty;
    }
    return grammar.resembles(cell) ? CellKind::number : kind_of_cell(cell);
  };
  return {kind_of, words.half_headings.empty() ? known : fmt::format("{}|{}", known, words.half_headings)};
}

OutcomeLayout find_outcome_layout(const LogRows& rows, const LogTable& table, const OutcomeGrammar& grammar,
                                  const LogRequest& request) {
  OutcomeSample sample(rows, table, grammar);
  if (sample.body.empty()) {
    return {.list = ListStyle{}};
  }
  sample.group = group_column(table, request);
  OutcomeLayout layout{.group = sample.group};
  if (request.columns.empty()) {
    refuse_counts_across(sample);
    if (const std::optional<CountColumns> counts = find_counts(sample)) {
      return {.columns = counts->outcomes, .count = counts->count, .group = sample.group};
    }
    layout.list = layout.group ? std::nullopt : find_list(sample);
    if (layout.list) {
      return layout;
    }
  }
  table.check_width();
  if (request.columns.empty()) {
    layout.columns = find_columns(sample);
  } else {
    take_named_columns(sample, request, layout);
  }
  if (!layout.count) {
    layout.count = count_column_for(sample, layout.columns, !request.columns.empty());
  }
  layout.witness = sample.witness_of(layout.columns);
  return layout;
}

}  // namespace longrun
