#include "analysis/audit/logs/outcome_layout.hpp"

#include <fmt/format.h>

#include <map>
#include <ranges>
#include <set>

#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// Comparing each column with each other takes too long in a wider table.
constexpr std::size_t max_columns_compared = 50;

void take_named_columns(const OutcomeSample& sample, const LogRequest& request, OutcomeLayout& layout) {
  for (const std::string& name : request.columns) {
    const std::size_t column = sample.table.find(name, "column");
    if (std::ranges::count(layout.columns, column) > 0 || column == sample.group) {
      sample.rows.fail_whole(fmt::format("{} is named twice; give each column once", sample.table.describe({column})));
    }
    layout.columns.push_back(column);
  }
  if (request.each_column) {
    return;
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
    const auto outcome = sample.grammar.read(row.at(fuller));
    return outcome && sample.grammar.compare(*outcome, row.at(column)) == Agreement::agrees;
  };
  return 4 * static_cast<std::size_t>(std::ranges::count_if(sample.body, agrees)) >= 3 * sample.body.size();
}

// Single dice would pass for totals, but for their ones.
void refuse_single_halves(const OutcomeSample& sample, const std::vector<std::string>& values,
                          const std::string& where) {
  const auto is_half = [&](const std::string& value) { return sample.grammar.is_half(value); };
  const auto is_only_half = [&](const std::string& value) { return is_half(value) && !sample.grammar.read(value); };
  if (values.size() >= 6 && 20 * std::ranges::count_if(values, is_half) >= 19 * std::ssize(values) &&
      std::ranges::any_of(values, is_only_half)) {
    sample.rows.fail_whole(fmt::format(
        "the values in {} run from 1 to 6, so they are single dice, and a {} has two; give both dice in each row, or "
        "name their columns, as in {}",
        where, sample.words.noun, options_words({{"column", "1"}, {"column", "2"}})));
  }
}

bool holds_outcomes(const OutcomeSample& sample, std::size_t column) {
  const ColumnTraits traits = sample.traits_of(column, false);
  return traits.valid_share >= 0.75 && !traits.counts_rows;
}

bool has_outcome_heading(const OutcomeSample& sample, std::size_t column) {
  return sample.is_headed(column, sample.words.sure_headings) || sample.is_headed(column, sample.words.likely_headings);
}

// This is what the headings of a series share, as "T1" and "T2" do, or "Table North" and "Table South".
std::string series_stem(const OutcomeSample& sample, std::size_t column) {
  const std::string words = sample.table.words_of(column);
  const std::size_t space = words.rfind(' ');
  const bool is_numbered = space != std::string::npos && (space + 2 == words.size() || is_ascii_digit(words.back()));
  if (is_numbered) {
    return is_phrase(words.substr(0, space), group_headings) ? "table" : words.substr(0, space);
  }
  const bool is_table = sample.is_headed(column, "table|tisch") && !sample.is_headed(column, "id|no|nr|#|name");
  return is_table && !has_outcome_heading(sample, column) ? "table" : "";
}

// The headings alone say which columns belong to a series, since a faulty table's values may look like anything.
Columns table_columns(const OutcomeSample& sample, const LogRequest& request) {
  std::map<std::string, Columns> by_stem;
  for (const std::size_t column : sample.columns_where([](std::size_t) { return true; })) {
    by_stem[series_stem(sample, column)].push_back(column);
  }
  const auto holds = [&](std::size_t column) { return holds_outcomes(sample, column); };
  const auto found = std::ranges::find_if(by_stem, [&](const auto& entry) {
    return !entry.first.empty() && entry.second.size() > 1 && std::ranges::any_of(entry.second, holds);
  });
  const Columns series = found == by_stem.end() ? Columns() : found->second;
  const Columns with_others = sample.columns_where([&](std::size_t column) {
    const ColumnTraits traits = sample.traits_of(column, false);
    const bool may_be_table = !traits.counts_rows && !sample.is_headed(column, unrelated_headings) &&
                              (traits.valid_share > 0 || column_cells(sample.body, column).empty());
    const bool is_rival = holds(column) && (traits.is_lively || has_outcome_heading(sample, column));
    return std::ranges::binary_search(series, column) || is_rival || (request.each_column && may_be_table);
  });
  return request.each_column || with_others == series ? with_others : Columns();
}

// Each row fills one of these, as when there is a column for each colour. The sample may have no zero.
Columns alternating_columns(const OutcomeSample& sample) {
  const Columns sparse = sample.columns_where([&](std::size_t column) {
    const std::size_t filled = column_cells(sample.body, column).size();
    return filled == 0 ? sample.grammar.is_qualifier(sample.table.name_of(column))
                       : holds_outcomes(sample, column) && !sample.is_headed(column, unrelated_headings) &&
                             10 * filled < 9 * sample.body.size();
  });
  const auto fills_one = [&](const SampleRow& row) {
    return std::ranges::count_if(sparse, [&](std::size_t column) { return !row.at(column).empty(); }) == 1;
  };
  const Columns rivals = sample.columns_where([&](std::size_t column) {
    return !std::ranges::binary_search(sparse, column) && !sample.is_headed(column, unrelated_headings) &&
           is_plausible(sample.traits_of(column, false), 0.75);
  });
  const bool take_turns = 20 * std::ranges::count_if(sample.body, fills_one) >= 19 * std::ssize(sample.body);
  return rivals.empty() && take_turns ? sparse : Columns();
}

Columns find_columns(const OutcomeSample& sample) {
  const auto may_hold_outcomes = [&](std::size_t column) {
    return !sample.is_headed(column, unrelated_headings) && !sample.is_headed(column, sure_count_headings);
  };
  Columns found = sample.columns_where([&](std::size_t column) {
    return may_hold_outcomes(column) && sample.is_headed(column, sample.words.sure_headings) &&
           sample.traits_of(column, false).valid_share > 0;
  });
  // A heading decides only if no other column's values fit the game far better.
  const auto fits_far_better = [&](std::size_t column) {
    const ColumnTraits traits = sample.traits_of(column, false);
    return may_hold_outcomes(column) && is_plausible(traits, 0.9) &&
           traits.fit > sample.traits_of(found[0], false).fit + 0.25;
  };
  if (found.size() != 1 || !sample.columns_where(fits_far_better).empty()) {
    found = sample.columns_where([&](std::size_t column) {
      const ColumnTraits traits = sample.traits_of(column, false);
      const bool is_likely = is_phrase(sample.table.words_of(column), sample.words.likely_headings) &&
                             traits.valid_share >= 0.3 && !counts_rows(column_cells(sample.body, column));
      const bool is_borne_out =
          sample.table.width() <= max_columns_compared && holds_outcomes(sample, column) && sample.witness_of({column});
      return may_hold_outcomes(column) &&
             (is_likely || is_borne_out || is_plausible(traits, 0.6) || std::ranges::count(found, column) > 0);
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
  // Row numbers would not start again after just the game's outcomes, so such a column is a log that was made up.
  if (found.empty() && sample.body.size() > sample.words.variety) {
    found = sample.columns_where([&](std::size_t column) {
      const ColumnTraits traits = sample.traits_of(column, false);
      return may_hold_outcomes(column) && traits.counts_rows && traits.fit > 0.99;
    });
  }
  if (found.size() != 1) {
    const Columns read = found.empty() ? sample.half_columns() : found;
    refuse_single_halves(sample, values_in(sample.body, {.columns = read, .use = ColumnUse::each}, sample.grammar),
                         sample.table.describe(read));
  }
  if (found.empty()) {
    sample.rows.fail_whole(fmt::format("none of {} looks like {}s of this game; check {}, or name one with {}",
                                       sample.table.describe_all(), sample.words.noun, option_words("game"),
                                       option_words("column")));
  }
  if (found.size() > 1) {
    sample.rows.fail_whole(fmt::format(
        "{} could each hold the {}s; name the right one with {}, or give {} if each is a table",
        sample.table.describe(found), sample.words.noun, option_words("column"), option_words("each_column")));
  }
  return found;
}

// Tests the values that the layout gives against the game. `is_named` if the user chose the column.
void check_values(const OutcomeSample& sample, const OutcomeLayout& layout, bool is_named) {
  const std::vector<std::string> values = values_in(sample.body, layout, sample.grammar);
  const std::string where = layout.list ? "this list" : sample.table.describe(layout.columns);
  refuse_single_halves(sample, values, where);
  if (!is_named && !layout.count && !layout.witness) {
    refuse_half_of_counts(sample, values);
  }
  const std::vector<std::string_view> cells(values.begin(), values.end());
  if (!is_named && !layout.count && !layout.witness && sample.traits_of(cells, false, false).is_code) {
    sample.rows.fail_whole(fmt::format(
        "the values in {} vary as little as a flag or a code does; name the column of the {}s with {}, or say "
        "what each code stands for with {}",
        where, sample.words.noun, option_words("column"), option_words("read")));
  }
}

OutcomeLayout guess_layout(const OutcomeSample& sample, const LogRequest& request) {
  refuse_counts_across(sample);
  // A table of one die's counts has a row for each face.
  if (!sample.table.has_headings() && sample.body.size() == sample.words.half_variety && sample.table.width() == 2) {
    const std::vector<std::string> faces = values_in(sample.body, {.columns = {0}}, sample.grammar);
    if (std::set(faces.begin(), faces.end()).size() == sample.body.size() && sample.half_columns().size() != 2) {
      refuse_single_halves(sample, faces, sample.table.describe({0}));
    }
  }
  if (const std::optional<CountColumns> counts = find_counts(sample)) {
    return {.columns = counts->outcomes, .count = counts->count, .group = sample.group};
  }
  OutcomeLayout layout{.list = sample.group || request.each_column ? std::nullopt : find_list(sample),
                       .group = sample.group};
  if (layout.list) {
    return layout;
  }
  sample.table.check_width();
  layout.columns = sample.half_columns();
  if (layout.columns.size() == 2) {
    return layout;
  }
  if (const Columns tables = sample.group ? Columns() : table_columns(sample, request); tables.size() > 1) {
    return {.columns = tables, .use = ColumnUse::each};
  }
  if (const Columns turns = alternating_columns(sample); turns.size() > 1) {
    return {.columns = turns, .use = ColumnUse::one_of, .group = sample.group};
  }
  layout.columns = find_columns(sample);
  return layout;
}

}  // namespace

// Each space parts two outcomes, so a missing one shows as an empty text.
std::vector<std::string> outcomes_in_cell(std::string_view cell) {
  std::vector<std::string> outcomes;
  for (const auto& word : std::views::split(cell, ' ')) {
    outcomes.emplace_back(word.begin(), word.end());
  }
  return outcomes;
}

std::vector<std::string> values_in(std::span<const SampleRow> rows, const OutcomeLayout& layout,
                                   const OutcomeGrammar& grammar) {
  std::vector<std::string> values;
  ValueList list(grammar, layout.list.value_or(ListStyle{}));
  std::string buffer;
  for (const SampleRow& row : rows) {
    if (layout.list) {
      const Cells split = list.split(row.cells);
      values.insert(values.end(), split.begin(), split.end());
    } else if (layout.use == ColumnUse::several) {
      std::ranges::move(outcomes_in_cell(row.at(layout.columns.front())), std::back_inserter(values));
    } else if (layout.use == ColumnUse::whole) {
      values.emplace_back(outcome_text(row.cells, layout.columns, buffer));
    } else {
      for (const std::size_t column : layout.columns) {
        values.emplace_back(outcome_text(row.cells, {column}, buffer));
      }
    }
  }
  std::erase(values, "");
  return values;
}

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
  if (request.columns.size() <= 1 && !request.each_column) {
    for (const auto& [heading, use] : {std::pair("bin", ColumnUse::whole), std::pair("dice", ColumnUse::several)}) {
      const std::optional<std::size_t> column = listed_rounds_column(table, heading);
      if (column && (request.columns.empty() || table.find(request.columns.front(), "column") == *column)) {
        return {.columns = {*column}, .use = use, .group = sample.group};
      }
    }
  }
  if (request.columns.empty()) {
    layout = guess_layout(sample, request);
  } else {
    table.check_width();
    take_named_columns(sample, request, layout);
    layout.use = request.each_column ? ColumnUse::each : ColumnUse::whole;
  }
  if (!layout.list && layout.use == ColumnUse::whole) {
    layout.count = layout.count ? layout.count : count_column_for(sample, layout.columns, !request.columns.empty());
    layout.witness = sample.witness_of(layout.columns);
  }
  check_values(sample, layout, !request.columns.empty());
  return layout;
}

}  // namespace longrun
