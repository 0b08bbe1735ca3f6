#include <fmt/format.h>

#include <map>
#include <set>

#include "analysis/audit/logs/logged_amounts.hpp"
#include "analysis/audit/logs/outcome_layout.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::string_view likely_count_headings = "n|total|spins|rolls|throws|number of";
constexpr std::string_view derived_headings = "%|percent|expected|relative|share|cumulative|running|since";

template <class Texts>
std::vector<std::uint8_t> outcomes_among(const Texts& texts, const OutcomeGrammar& grammar) {
  std::vector<std::uint8_t> outcomes;
  for (const std::string_view text : texts) {
    if (const std::optional<std::uint8_t> outcome = grammar.read(text)) {
      outcomes.push_back(*outcome);
    }
  }
  return outcomes;
}

bool is_roll_call(const OutcomeSample& sample, const std::vector<std::uint8_t>& listed) {
  const bool has_few_outcomes = sample.words.variety < 9 && listed.size() + 1 >= sample.words.variety;
  return std::set(listed.begin(), listed.end()).size() == listed.size() &&
         (has_few_outcomes || listed.size() >= 30 || (listed.size() >= 9 && std::ranges::is_sorted(listed)));
}

bool ends_in_colons(const OutcomeSample& sample, std::size_t column) {
  const auto cells = column_cells(sample.body, column);
  return cells.size() > 1 && std::ranges::all_of(cells, [](auto cell) { return without_colon(cell) != cell; });
}

// This is the variance of the cells over their mean. It is near 1 for the counts of equally likely outcomes, and is 6
// for a wheel's numbers.
template <class Texts>
double dispersion_of(const Texts& cells) {
  double sum = 0;
  double squares = 0;
  for (const auto& cell : cells) {
    const auto count = static_cast<double>(read_logged_count(cell).value_or(0));
    sum += count;
    squares += count * count;
  }
  return sum > 0 ? (squares / sum) - (sum / static_cast<double>(cells.size())) : 0;
}

bool spreads_as_counts(const OutcomeSample& sample, std::size_t column) {
  const std::vector<std::string_view> cells = column_cells(sample.body, column);
  return cells.size() >= 30 && dispersion_of(cells) > 0.3 && dispersion_of(cells) < 2.5;
}

// It says whether the columns name each outcome once, in a way that chance would not.
bool lists_outcomes(const OutcomeSample& sample, const Columns& columns) {
  std::vector<std::uint8_t> listed;
  for (const auto& outcome : sample.outcomes_in(columns)) {
    if (outcome) {
      listed.push_back(*outcome);
    }
  }
  const bool are_keys =
      ends_in_colons(sample, columns[0]) && std::set(listed.begin(), listed.end()).size() == listed.size();
  return (are_keys || is_roll_call(sample, listed)) && 10 * listed.size() >= 9 * sample.body.size();
}

bool holds_counts(const OutcomeSample& sample, std::size_t column) {
  const auto cells = column_cells(sample.body, column);
  const auto counts = std::ranges::count_if(cells, [](auto cell) { return read_logged_count(cell).has_value(); });
  return 2 * static_cast<std::size_t>(counts) > cells.size() && std::ranges::any_of(cells, starts_with_digit) &&
         !counts_rows(cells) && !sample.is_headed(column, derived_headings);
}

[[noreturn]] void doubt_counts(const OutcomeSample& sample, const Columns& columns, std::size_t count,
                               const Columns& otherwise) {
  const auto naming = [](const Columns& named) {
    return options_words(
        mapped(named, [](std::size_t column) { return OptionValue{"column", std::to_string(column + 1)}; }));
  };
  Columns with_count = columns;
  with_count.push_back(count);
  sample.rows.fail_whole(fmt::format(
      "this may be a table of counts; give {} if {} holds the counts{}", naming(with_count),
      sample.table.describe({count}),
      otherwise.empty() ? "" : fmt::format(", or {} if each row is one {}", naming(otherwise), sample.words.noun)));
}

std::optional<std::size_t> headed_count_column(const OutcomeSample& sample, const Columns& outcomes,
                                               bool are_distinct) {
  for (const std::string_view phrases : {sure_count_headings, are_distinct ? likely_count_headings : ""}) {
    const Columns found = sample.columns_where([&](std::size_t column) {
      return sample.is_headed(column, phrases) && std::ranges::count(outcomes, column) == 0 &&
             holds_counts(sample, column) && !sample.is_headed(column, unrelated_headings);
    });
    if (found.size() > 1) {
      doubt_counts(sample, outcomes, found[0], {});
    }
    if (!found.empty()) {
      return found[0];
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<CountColumns> find_counts(const OutcomeSample& sample) {
  Columns listing = sample.columns_where([&](std::size_t column) { return lists_outcomes(sample, {column}); });
  if (listing.empty() && !sample.words.half_headings.empty() && sample.table.width() > 2 &&
      lists_outcomes(sample, {0, 1})) {
    listing = {0, 1};
  } else if (listing.size() != 1) {
    return std::nullopt;
  }
  const bool lists_all = sample.body.size() >= sample.words.variety;
  const Columns counts = sample.columns_where([&](std::size_t column) {
    return std::ranges::count(listing, column) == 0 && holds_counts(sample, column) &&
           (!sample.is_headed(column, unrelated_headings) || (lists_all && sample.is_headed(column, group_headings)));
  });
  const auto is_headed_as_outcomes = [&](std::size_t column) {
    return sample.is_headed(column, sample.words.sure_headings) ||
           is_phrase(sample.table.words_of(column), sample.words.likely_headings);
  };
  if (counts.empty() || sample.is_headed(listing[0], unrelated_headings) ||
      (!is_headed_as_outcomes(listing[0]) && std::ranges::any_of(counts, is_headed_as_outcomes))) {
    return std::nullopt;
  }
  std::optional<std::size_t> count = headed_count_column(sample, listing, true);
  if (!count) {
    auto cells = column_cells(sample.body, listing[0]);
    std::ranges::transform(cells, cells.begin(), without_colon);
    const bool may_be_row_numbers = (cells.front() == "0" || cells.front() == "1") && counts_rows(cells) &&
                                    std::ranges::none_of(cells, [](auto cell) { return cell.starts_with("00"); });
    const bool may_be_log = may_be_row_numbers && !sample.has_total_row && !spreads_as_counts(sample, counts[0]) &&
                            sample.traits_of(counts[0], false).valid_share >= 0.9;
    if (may_be_log && (cells.size() < sample.words.variety - 1 || std::ranges::any_of(counts, is_headed_as_outcomes))) {
      return std::nullopt;
    }
    // An outcome that a short table leaves out may have been cut off, and not have failed to come up.
    const bool is_short =
        ends_in_colons(sample, listing[0]) && cells.size() + 1 < std::min<std::size_t>(sample.words.variety, 30);
    if (may_be_log || counts.size() > 1 || is_short) {
      doubt_counts(sample, listing, counts[0], may_be_log ? Columns{counts[0]} : Columns{});
    }
    count = counts[0];
  }
  return CountColumns{listing, *count};
}

std::optional<std::size_t> count_column_for(const OutcomeSample& sample, const Columns& columns, bool are_named) {
  std::map<std::pair<std::string_view, std::uint8_t>, std::size_t> times;
  const auto outcomes = sample.outcomes_in(columns);
  std::size_t fewest = SIZE_MAX;
  std::size_t most = 0;
  for (std::size_t row = 0; row < sample.body.size(); ++row) {
    if (outcomes[row]) {
      most = std::max(most, ++times[{sample.group ? sample.body[row].at(*sample.group) : "", *outcomes[row]}]);
    }
  }
  for (const auto& entry : times) {
    fewest = std::min(fewest, entry.second);
  }
  const std::optional<std::size_t> count = headed_count_column(sample, columns, most == 1 && columns.size() == 1);
  // Several tables of counts, one under another, list each outcome equally often.
  if (!count || most <= 1 || (fewest >= 2 && most <= fewest + 1)) {
    return count;
  }
  if (!are_named) {
    doubt_counts(sample, columns, *count, columns);
  }
  return std::nullopt;
}

void refuse_half_of_counts(const OutcomeSample& sample, const std::vector<std::string>& values) {
  // Counts may leave out outcomes that never came up, and a wheel may have three zeros.
  const std::size_t variety = sample.words.variety;
  if (variety < 9 || values.size() > variety + 2) {
    return;
  }
  const std::vector<std::uint8_t> listed = outcomes_among(values, sample.grammar);
  const auto is_count = [](const std::string& value) { return read_logged_count(value).has_value(); };
  const bool may_be_counts =
      values.size() >= 25 && std::ranges::all_of(values, is_count) && dispersion_of(values) < 3.5;
  if (may_be_counts || (listed.size() == values.size() && is_roll_call(sample, listed))) {
    sample.rows.fail_whole(fmt::format(
        "these {} values may be {} of a table of counts; give a row for each outcome, with the outcome and then its "
        "count. If each value is one {}, put them in a column and name it with {}",
        values.size(), may_be_counts ? "the counts" : "the outcomes", sample.words.noun, option_words("column")));
  }
}

void refuse_counts_across(const OutcomeSample& sample) {
  const std::vector<std::uint8_t> listed = outcomes_among(sample.body.front().cells, sample.grammar);
  // A few outcomes often come up once each, so the row below must show that it is no more of them.
  const auto is_only_count = [&](std::string_view cell) {
    return read_logged_count(cell) && !sample.grammar.read(cell);
  };
  const auto is_only_outcome = [&](std::string_view cell) {
    return !read_logged_count(cell) && sample.grammar.read(cell);
  };
  if (sample.body.size() > 1 && sample.body[1].cells.size() + 1 >= listed.size() && is_roll_call(sample, listed) &&
      (sample.words.variety >= 9 || (std::ranges::any_of(sample.body[1].cells, is_only_count) &&
                                     std::ranges::none_of(sample.body[1].cells, is_only_outcome)))) {
    sample.rows.fail_at(
        sample.body.front().line,
        "this looks like a table of counts that runs across the page; save it with a row for each value");
  }
}

}  // namespace longrun
