#include "analysis/src/logs/outcome_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/src/logs/amounts.hpp"
#include "engine/src/text.hpp"

namespace longrun {
namespace {

using Columns = std::vector<std::size_t>;

constexpr std::string_view sure_count_headings =
    "count|counts|frequency|freq|hits|occurrences|observed|tally|times|anzahl|häufigkeit|fréquence|frecuencia";
constexpr std::string_view likely_count_headings = "n|total|spins|rolls|throws|number of";
constexpr std::string_view derived_headings = "%|percent|expected|relative|share|cumulative|running|since";
constexpr std::string_view unrelated_headings =
    "id|#|index|row|seq|table|wheel|machine|time|date|day|hour|minute|month|week|shift|dealer|croupier|shooter|"
    "player|players|bet|bets|stake|wager|payout|amount|balance|position|code|dozen|column|sector|point|speed|"
    "session|previous|prev|last|predicted|prediction|spin number|round number|game number|roll number|throw number";

// What the sample shows of one column, taken as outcomes or as halves.
struct ColumnTraits {
  double valid_share = 0;
  bool counts_rows = false;
  /// It changes as often and as widely as a game's results do.
  bool is_lively = false;
};

bool is_plausible(const ColumnTraits& traits, double least_share) {
  return traits.valid_share >= least_share && traits.is_lively && !traits.counts_rows;
}

class LayoutFinder {
 public:
  LayoutFinder(const LogRows& rows, const LogTable& table, const OutcomeGrammar& grammar, const LogRequest& request)
      : rows_(rows), table_(table), grammar_(grammar), request_(request), words_(grammar.words()) {
    for (const SampleRow& row : rows.sample()) {
      if (std::ranges::any_of(row.cells, is_total_label)) {
        has_total_row_ = true;
      } else if (!table.repeats_top(row.cells) && !table.is_remark(row.cells)) {
        body_.push_back(row);
      }
    }
  }

  OutcomeLayout find() {
    if (body_.empty()) {
      return {.list = ListStyle{}};
    }
    layout_.group = group_column(table_, request_);
    if (request_.columns.empty()) {
      refuse_counts_across();
      if (find_counts()) {
        return layout_;
      }
      layout_.list = layout_.group ? std::nullopt : find_list();
      if (layout_.list) {
        return layout_;
      }
      table_.check_width();
      layout_.columns = find_columns();
    } else {
      table_.check_width();
      take_named_columns();
    }
    if (!layout_.count) {
      layout_.count = count_column_for(layout_.columns);
    }
    layout_.witness = witness_of(layout_.columns);
    return layout_;
  }

 private:
  [[nodiscard]] ColumnTraits traits_of(Cells cells, bool as_halves, bool may_count_rows) const {
    std::set<std::string_view> different;
    std::size_t valid = 0;
    std::size_t repeats = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (as_halves ? grammar_.is_half(cells[i]) : grammar_.resembles(cells[i])) {
        ++valid;
        different.insert(cells[i]);
      }
      repeats += i > 0 && cells[i] == cells[i - 1] ? 1U : 0U;
    }
    const auto variety = static_cast<double>(as_halves ? words_.half_variety : words_.variety);
    const double expected = variety * (1 - std::pow(1 - 1 / variety, static_cast<double>(valid)));
    const bool is_steady = cells.size() >= 12 ? 3 * repeats >= 2 * cells.size()
                                              : may_count_rows && cells.size() >= 4 && repeats + 1 == cells.size();
    const bool is_narrow = valid >= 20 && static_cast<double>(different.size()) < 0.55 * expected;
    return {.valid_share = static_cast<double>(valid) / static_cast<double>(std::max<std::size_t>(cells.size(), 1)),
            .counts_rows = (may_count_rows || cells.size() >= 8) && counts_rows(cells),
            .is_lively = !is_steady && !is_narrow};
  }

  [[nodiscard]] ColumnTraits traits_of(std::size_t column, bool as_halves) const {
    return traits_of(column_cells(body_, column), as_halves, column == 0 && !as_halves);
  }

  template <class Test>
  [[nodiscard]] Columns columns_where(const Test& test) const {
    Columns columns;
    for (std::size_t column = 0; column < std::min(table_.width(), max_log_columns); ++column) {
      if (column != layout_.group && test(column)) {
        columns.push_back(column);
      }
    }
    return columns;
  }

  [[nodiscard]] bool is_headed(std::size_t column, std::string_view phrases) const {
    return has_phrase(table_.words_of(column), phrases);
  }

  [[nodiscard]] std::vector<std::optional<std::uint8_t>> outcomes_in(const Columns& columns) const {
    std::vector<std::optional<std::uint8_t>> outcomes;
    std::string buffer;
    for (const SampleRow& row : body_) {
      outcomes.push_back(grammar_.read(outcome_text(row.cells, columns, buffer)));
    }
    return outcomes;
  }

  void take_named_columns() {
    for (const std::string& name : request_.columns) {
      const std::size_t column = table_.find(name, "--column");
      if (std::ranges::count(layout_.columns, column) > 0 || column == layout_.group) {
        rows_.fail_whole(fmt::format("{} is named twice; give each column once", table_.describe({column})));
      }
      layout_.columns.push_back(column);
    }
    const Columns& named = layout_.columns;
    const bool starts_with_halves = !words_.half_headings.empty() && named.size() >= 2 &&
                                    (named.size() > 2 || traits_of(named[0], true).valid_share >= 0.6);
    const std::size_t of_outcome = starts_with_halves ? 2 : 1;
    if (named.size() > of_outcome + 1) {
      rows_.fail_whole(
          fmt::format("--column names too many columns; name that of the {}s, then any of counts", words_.noun));
    }
    if (named.size() > of_outcome) {
      layout_.count = named.back();
      layout_.columns.pop_back();
    }
  }

  // Tables of counts

  // Whether the columns name each outcome once, in a way that chance would not.
  [[nodiscard]] bool lists_outcomes(const Columns& columns) const {
    std::vector<std::uint8_t> listed;
    for (const auto& outcome : outcomes_in(columns)) {
      if (outcome) {
        listed.push_back(*outcome);
      }
    }
    return is_roll_call(listed) && 10 * listed.size() >= 9 * body_.size();
  }

  [[nodiscard]] static bool is_roll_call(const std::vector<std::uint8_t>& listed) {
    return std::set(listed.begin(), listed.end()).size() == listed.size() &&
           (listed.size() >= 30 || (listed.size() >= 9 && std::ranges::is_sorted(listed)));
  }

  [[nodiscard]] bool holds_counts(std::size_t column) const {
    const auto cells = column_cells(body_, column);
    const auto counts = std::ranges::count_if(cells, [](auto cell) { return read_logged_count(cell).has_value(); });
    return 2 * static_cast<std::size_t>(counts) > cells.size() && !is_headed(column, derived_headings);
  }

  void refuse_counts_across() const {
    std::vector<std::uint8_t> listed;
    for (const std::string_view cell : body_.front().cells) {
      if (const auto outcome = grammar_.read(cell)) {
        listed.push_back(*outcome);
      }
    }
    if (body_.size() > 1 && body_[1].cells.size() + 1 >= listed.size() && is_roll_call(listed)) {
      rows_.fail_at(body_.front().line,
                    "this looks like a table of counts that runs across the page; save it with a row for each value");
    }
  }

  // A table of counts is known by a column that lists the outcomes, whatever its headings.
  bool find_counts() {
    Columns listing = columns_where([&](std::size_t column) { return lists_outcomes({column}); });
    if (listing.empty() && !words_.half_headings.empty() && table_.width() > 2 && lists_outcomes({0, 1})) {
      listing = {0, 1};
    } else if (listing.size() != 1) {
      return false;
    }
    const Columns counts = columns_where([&](std::size_t column) {
      return std::ranges::count(listing, column) == 0 && holds_counts(column) && !is_headed(column, unrelated_headings);
    });
    const auto is_headed_as_outcomes = [&](std::size_t column) {
      return is_headed(column, words_.sure_headings) || is_phrase(table_.words_of(column), words_.likely_headings);
    };
    if (counts.empty() || is_headed(listing[0], unrelated_headings) ||
        (!is_headed_as_outcomes(listing[0]) && std::ranges::any_of(counts, is_headed_as_outcomes))) {
      return false;
    }
    layout_.count = headed_count_column(listing, true);
    if (!layout_.count) {
      const auto cells = column_cells(body_, listing[0]);
      const bool may_be_row_numbers = (cells.front() == "0" || cells.front() == "1") && counts_rows(cells) &&
                                      std::ranges::none_of(cells, [](auto cell) { return cell.starts_with("00"); });
      const bool may_be_log = may_be_row_numbers && !has_total_row_ && traits_of(counts[0], false).valid_share >= 0.9;
      if (may_be_log && (cells.size() < words_.variety - 1 || std::ranges::any_of(counts, is_headed_as_outcomes))) {
        return false;
      }
      if (may_be_log || counts.size() > 1) {
        doubt_counts(listing, counts[0], may_be_log ? Columns{counts[0]} : Columns{});
      }
      layout_.count = counts[0];
    }
    layout_.columns = listing;
    return true;
  }

  [[noreturn]] void doubt_counts(const Columns& columns, std::size_t count, const Columns& otherwise) const {
    const auto flags = [](const Columns& named) {
      std::string text;
      for (const std::size_t column : named) {
        text += fmt::format(" --column {}", column + 1);
      }
      return text;
    };
    rows_.fail_whole(fmt::format(
        "this may be a table of counts; give{}{} if {} holds the counts{}", flags(columns), flags({count}),
        table_.describe({count}),
        otherwise.empty() ? "" : fmt::format(", or{} if each row is one {}", flags(otherwise), words_.noun)));
  }

  [[nodiscard]] std::optional<std::size_t> headed_count_column(const Columns& outcomes, bool are_distinct) const {
    for (const std::string_view phrases : {sure_count_headings, are_distinct ? likely_count_headings : ""}) {
      const Columns found = columns_where([&](std::size_t column) {
        return is_headed(column, phrases) && std::ranges::count(outcomes, column) == 0 && holds_counts(column) &&
               !is_headed(column, unrelated_headings) && !counts_rows(column_cells(body_, column));
      });
      if (found.size() > 1) {
        doubt_counts(outcomes, found[0], {});
      }
      if (!found.empty()) {
        return found[0];
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::size_t> count_column_for(const Columns& columns) const {
    std::map<std::pair<std::string_view, std::uint8_t>, std::size_t> times;
    const auto outcomes = outcomes_in(columns);
    std::size_t fewest = SIZE_MAX;
    std::size_t most = 0;
    for (std::size_t row = 0; row < body_.size(); ++row) {
      const bool has_group = layout_.group && *layout_.group < body_[row].cells.size();
      if (outcomes[row]) {
        most = std::max(most, ++times[{has_group ? body_[row].cells[*layout_.group] : "", *outcomes[row]}]);
      }
    }
    for (const auto& entry : times) {
      fewest = std::min(fewest, entry.second);
    }
    const std::optional<std::size_t> count = headed_count_column(columns, most == 1 && columns.size() == 1);
    // Several tables of counts, one under another, list each outcome equally often.
    if (!count || most <= 1 || (fewest >= 2 && most <= fewest + 1)) {
      return count;
    }
    if (request_.columns.empty()) {
      doubt_counts(columns, *count, columns);
    }
    return std::nullopt;
  }

  // Lists

  struct ListShape {
    /// The values at each place in a line, up to a limit.
    std::vector<std::vector<std::string_view>> places;
    std::deque<std::string> text;
    std::size_t usual_length = 0;
    bool is_ragged = false;
    bool in_halves = false;
    double valid_share = 0;
  };

  [[nodiscard]] ListShape list_shape(const ListStyle& style) const {
    ListShape shape;
    ValueList list(grammar_, style);
    std::map<std::size_t, std::size_t> lengths;
    std::size_t values = 0;
    std::size_t halves = 0;
    std::size_t valid = 0;
    std::size_t even_rows = 0;
    for (const SampleRow& row : body_) {
      const Cells split = list.split(row.cells);
      ++lengths[split.size()];
      shape.usual_length = lengths[split.size()] > lengths[shape.usual_length] ? split.size() : shape.usual_length;
      shape.places.resize(std::clamp(split.size(), shape.places.size(), max_log_columns));
      values += split.size();
      even_rows += split.size() % 2 == 0 ? 1U : 0U;
      for (std::size_t i = 0; i < split.size(); ++i) {
        halves += grammar_.is_half(split[i]) ? 1U : 0U;
        valid += grammar_.is_half(split[i]) || grammar_.resembles(split[i]) ? 1U : 0U;
        if (i < shape.places.size()) {
          shape.places[i].push_back(shape.text.emplace_back(split[i]));
        }
      }
    }
    shape.is_ragged = 5 * (lengths[shape.usual_length] + 1) < 4 * body_.size();
    shape.in_halves = 4 * halves >= 3 * values && 2 * even_rows > body_.size();
    shape.valid_share = static_cast<double>(valid) / static_cast<double>(std::max<std::size_t>(values, 1));
    return shape;
  }

  [[nodiscard]] bool is_all_values(const ListShape& shape) const {
    const std::size_t checked = std::min(shape.is_ragged ? 2 : shape.usual_length, shape.places.size());
    for (std::size_t i = 0; i < checked; ++i) {
      const bool may_count_rows = i == 0 && !shape.in_halves;
      if (!is_plausible(traits_of(shape.places[i], shape.in_halves, may_count_rows), body_.size() < 3 ? 0 : 0.5)) {
        return false;
      }
    }
    return shape.valid_share > (body_.size() < 3 ? 0.7 : 0.5);
  }

  [[nodiscard]] std::optional<ListStyle> find_list() const {
    const ListShape shape = list_shape({});
    if (shape.usual_length <= 1 && !shape.is_ragged) {
      const bool has_other_columns = table_.has_headings() && table_.width() > 1 && rows_.delimiter() != ' ';
      return has_other_columns ? std::nullopt : std::optional(ListStyle{.commas_part_values = false});
    }
    const bool is_one_column = table_.width() == 1 || (rows_.delimiter() == ' ' && shape.is_ragged);
    if (table_.has_headings() && !is_one_column) {
      return std::nullopt;
    }
    // Two halves and their total would pass for three outcomes.
    const Columns halves = half_columns();
    if (halves.size() == 2 && table_.width() > 2 && witness_of(halves)) {
      return std::nullopt;
    }
    if (is_all_values(shape)) {
      return ListStyle{.in_halves = shape.in_halves};
    }
    const ListShape rest = list_shape({.has_labels = true});
    if ((rest.usual_length >= 5 || (rest.is_ragged && rest.places.size() >= 5)) && is_all_values(rest)) {
      return ListStyle{.has_labels = true, .in_halves = rest.in_halves};
    }
    return std::nullopt;
  }

  // Tables with a row for each outcome

  [[nodiscard]] std::optional<std::size_t> witness_of(const Columns& columns) const {
    const auto outcomes = outcomes_in(columns);
    const Columns found = columns_where([&](std::size_t column) {
      std::size_t agreeing = 0;
      std::size_t related = 0;
      for (std::size_t row = 0; row < body_.size(); ++row) {
        if (outcomes[row] && column < body_[row].cells.size()) {
          const Agreement agreement = grammar_.compare(*outcomes[row], body_[row].cells[column]);
          agreeing += agreement == Agreement::agrees ? 1U : 0U;
          related += agreement == Agreement::unrelated ? 0U : 1U;
        }
      }
      return std::ranges::count(columns, column) == 0 && !is_headed(column, unrelated_headings) && agreeing > 0 &&
             4 * agreeing >= 3 * related;
    });
    return found.empty() ? std::nullopt : std::optional(found.front());
  }

  [[nodiscard]] Columns half_columns() const {
    if (words_.half_headings.empty()) {
      return {};
    }
    const Columns headed = columns_where([&](std::size_t column) {
      return is_headed(column, words_.half_headings) && !is_headed(column, "total|sum") &&
             traits_of(column, true).valid_share >= 0.5;
    });
    return headed.size() == 2 ? headed : columns_where([&](std::size_t column) {
      return !is_headed(column, unrelated_headings) && is_plausible(traits_of(column, true), 0.75);
    });
  }

  [[nodiscard]] Columns find_columns() const {
    Columns halves = half_columns();
    if (halves.size() == 2) {
      return halves;
    }
    const auto may_hold_outcomes = [&](std::size_t column) {
      return !is_headed(column, unrelated_headings) && !is_headed(column, sure_count_headings);
    };
    Columns found = columns_where([&](std::size_t column) {
      return may_hold_outcomes(column) && is_headed(column, words_.sure_headings) &&
             traits_of(column, false).valid_share > 0;
    });
    if (found.size() != 1) {
      found = columns_where([&](std::size_t column) {
        const ColumnTraits traits = traits_of(column, false);
        const bool is_likely = is_phrase(table_.words_of(column), words_.likely_headings) &&
                               traits.valid_share >= 0.3 && !counts_rows(column_cells(body_, column));
        return may_hold_outcomes(column) &&
               (is_likely || is_plausible(traits, 0.6) || std::ranges::count(found, column) > 0);
      });
    }
    // Of two columns that agree, the one that the other only restates says more.
    for (std::size_t i = 0; i < 2 && found.size() <= 2 && !found.empty(); ++i) {
      const Columns fuller = columns_where([&](std::size_t column) {
        return column != found.back() && traits_of(column, false).valid_share >= 0.6 && restates(found.back(), column);
      });
      if (fuller.size() == 1 && (found.size() == 1 || fuller[0] == found[0])) {
        return fuller;
      }
      std::ranges::reverse(found);
    }
    if (found.empty()) {
      rows_.fail_whole(fmt::format("none of {} looks like {}s of this game; check --game, or name one with --column",
                                   table_.describe_all(), words_.noun));
    }
    if (found.size() > 1) {
      rows_.fail_whole(fmt::format("{} could each hold the {}s; name the right one with --column",
                                   table_.describe(found), words_.noun));
    }
    return found;
  }

  [[nodiscard]] bool restates(std::size_t column, std::size_t fuller) const {
    const auto agrees = [&](const SampleRow& row) {
      const auto outcome =
          std::max(column, fuller) < row.cells.size() ? grammar_.read(row.cells[fuller]) : std::nullopt;
      return outcome && grammar_.compare(*outcome, row.cells[column]) == Agreement::agrees;
    };
    return 4 * static_cast<std::size_t>(std::ranges::count_if(body_, agrees)) >= 3 * body_.size();
  }

  const LogRows& rows_;
  const LogTable& table_;
  const OutcomeGrammar& grammar_;
  const LogRequest& request_;
  OutcomeWords words_;
  /// The sample's rows of data.
  std::vector<SampleRow> body_;
  bool has_total_row_ = false;
  OutcomeLayout layout_;
};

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
  return LayoutFinder(rows, table, grammar, request).find();
}

std::string_view outcome_text(Cells cells, const std::vector<std::size_t>& columns, std::string& buffer) {
  const auto cell = [&](std::size_t column) { return column < cells.size() ? cells[column] : std::string_view(); };
  if (columns.size() == 1) {
    return cell(columns[0]);
  }
  const std::string_view first = cell(columns[0]);
  const std::string_view second = cell(columns[1]);
  if (first.empty() && second.empty()) {
    return {};
  }
  // A half alone must not pass for a whole outcome.
  return buffer.assign(first.empty() ? "?" : first).append(" ").append(second.empty() ? "?" : second);
}

}  // namespace longrun
