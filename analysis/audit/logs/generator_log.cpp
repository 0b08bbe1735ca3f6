#include "analysis/audit/logs/generator_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "analysis/audit/logs/log_table.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

using WideWhole = decltype(WholeRange::least);

// NumPy or a spreadsheet may have written 17 as 17.0 or 1.70e+01. But 4.29e+09 was rounded, and 1.000 may be 1000.
std::optional<std::uint64_t> whole_real_in(std::string_view text) {
  const double value = text.empty() || !is_ascii_digit(text.front()) ? -1 : plain_number<double>(text).value_or(-1);
  const auto digits = std::ranges::count_if(text.substr(0, text.find_first_of("eE")), is_ascii_digit);
  const bool is_exact = value == std::floor(value) && value < std::pow(10, std::clamp<std::ptrdiff_t>(digits, 2, 15));
  return value >= 0 && is_exact && !text.ends_with(".000") ? std::optional(static_cast<std::uint64_t>(value))
                                                           : std::nullopt;
}

std::optional<WideWhole> whole_in(std::string_view text) {
  const WideWhole sign = text.starts_with('-') ? -1 : 1;
  text.remove_prefix(sign < 0 || text.starts_with('+') ? 1 : 0);
  std::optional<std::uint64_t> size = plain_number<std::uint64_t>(text);
  size = size ? size : whole_real_in(text);
  return size ? std::optional(sign * *size) : std::nullopt;
}

bool is_whole(std::string_view text) { return whole_in(text).has_value(); }

// A list that a program printed has brackets round it.
std::string_view without_brackets(std::string_view cell) {
  cell.remove_prefix(cell.starts_with('[') ? 1 : 0);
  cell.remove_suffix(cell.ends_with(']') ? 1 : 0);
  return cell;
}

// Lotteries often publish a draw's balls in one cell.
bool is_list(std::string_view cell) {
  return cell.find(' ') != std::string_view::npos && cell.find_first_not_of("0123456789 ") == std::string_view::npos;
}

// The cells of each row that hold the generator's output.
class OutputCells {
 public:
  OutputCells(LogRows& rows, const LogRequest& request, const std::function<bool(std::string_view)>& is_value)
      : rows_(rows),
        table_(rows, {.kind_of =
                          [=](std::string_view cell) {
                            return is_value(cell) || is_whole(without_brackets(cell)) ? CellKind::number
                                                                                      : kind_of_cell(cell);
                          },
                      .known_headings = "value|values|number|numbers|result|output"}) {
    for (const std::string& name : request.columns) {
      columns_.push_back(table_.find(name, "column"));
    }
    while (columns_.empty() && labels_ + 1 < table_.width() && holds_labels(labels_)) {
      ++labels_;
    }
  }

  [[nodiscard]] const LogTable& table() const { return table_; }
  [[nodiscard]] bool are_whole_rows() const { return columns_.empty() && labels_ == 0; }
  [[nodiscard]] bool has_unnamed_columns() const {
    return columns_.empty() && table_.has_headings() && table_.width() > labels_ + 1;
  }
  [[nodiscard]] std::size_t column_of(std::size_t place) const {
    return columns_.empty() ? labels_ + place : columns_[std::min(place, columns_.size() - 1)];
  }

  // They last until the next call.
  Cells of(Cells row) {
    row = row.subspan(std::min(labels_, row.size()));
    if (columns_.empty() && (row.empty() || !(row.front().starts_with('[') || row.back().ends_with(']')))) {
      return row;
    }
    picked_.clear();
    if (columns_.empty()) {
      std::ranges::transform(row, std::back_inserter(picked_), without_brackets);
      std::erase(picked_, "");
    }
    std::ranges::transform(columns_, std::back_inserter(picked_), [&](std::size_t at) { return cell_at(row, at); });
    return picked_;
  }

  // They last until the next call.
  Cells cards_of(Cells row) {
    const Cells cells = of(row);
    if (cells.empty() || !is_list(cells.front())) {
      return cells;
    }
    split_.clear();
    for (std::string_view list : cells) {
      while (!(list = trimmed(list)).empty()) {
        split_.push_back(list.substr(0, list.find(' ')));
        list.remove_prefix(split_.back().size());
      }
    }
    return split_;
  }

  // Without headings, other numbers may lie in the range too. Reading them as values would fail a good generator.
  void refuse_other_numbers(const WholeRange& range) {
    constexpr std::size_t min_rows = 30;
    std::vector<std::optional<WideWhole>> firsts;
    std::vector<std::optional<WideWhole>> lasts;
    std::size_t short_firsts = 0;
    bool are_groups_of_digits = rows_.delimiter() == ',' && range.least + range.span >= 1000;
    for (const SampleRow& row : rows_.sample()) {
      if (const Cells cells = of(row.cells); cells.size() > 1) {
        firsts.push_back(whole_in(cells.front()));
        lasts.push_back(whole_in(cells.back()));
        short_firsts += cells.front().size() < 3 ? 1U : 0U;
        are_groups_of_digits = are_groups_of_digits && cells.front().size() <= 4 &&
                               std::ranges::all_of(cells.subspan(1), [](auto cell) { return cell.size() == 3; });
      }
    }
    if (!columns_.empty() || firsts.size() < min_rows) {
      return;
    }
    if (are_groups_of_digits && short_firsts >= min_rows) {
      rows_.fail_whole("the commas seem to mark thousands, as in 12,345; save the values without them");
    }
    const auto is_steady = [](const auto& column) {
      return std::ranges::is_sorted(column) || std::ranges::is_sorted(column, std::greater());
    };
    if (const bool is_first = is_steady(firsts); is_first != is_steady(lasts)) {
      rows_.fail_whole(
          fmt::format("{} never {}, so it may hold times, labels or decimals; name each column of values with {}",
                      table_.describe({is_first ? labels_ : table_.width() - 1}),
                      std::ranges::is_sorted(is_first ? firsts : lasts) ? "falls" : "rises", option_words("column")));
    }
  }

  // A draw never has a value twice, so fair draws would fail as single values.
  void refuse_draws(const WholeRange& range) {
    constexpr double min_log_chance = -20;
    double log_chance = 0;
    std::set<std::size_t> lengths;
    for (const SampleRow& row : rows_.sample()) {
      std::set<std::string_view> values;
      for (const std::string_view cell : of(row.cells)) {
        log_chance += std::log1p(-static_cast<double>(values.size()) / (static_cast<double>(range.span) + 1));
        if (!range.offset_of(cell) || !values.insert(cell).second) {
          return;
        }
      }
      lengths.insert(values.size());
    }
    if (columns_.empty() && range.span < max_shuffled_cards && lengths.size() == 1 && log_chance < min_log_chance) {
      rows_.fail_whole(
          fmt::format("none of the first lines has a value twice; add {} if each line is a draw, or else name each "
                      "column of values with {}",
                      option_words("shuffles", std::to_string(*lengths.begin())), option_words("column")));
    }
  }

  [[nodiscard]] LogSummary summary(std::uint64_t count, const std::string& noun, const std::string& more = "") const {
    std::vector<std::size_t> labels(labels_);
    std::iota(labels.begin(), labels.end(), 0);
    LogSummary summary{.fields = {{"counted", noun}, {"form", std::string(are_whole_rows() ? "list" : "table")}},
                       .notes = {fmt::format("Read {}{}{}.{}", counted(count, noun), more,
                                             columns_.empty() ? "" : " from " + table_.describe(columns_),
                                             labels.empty() ? "" : " Did not read " + table_.describe(labels) + ".")}};
    rows_.complete(summary, count, noun);
    return summary;
  }

 private:
  // These are dates, other text before a column of numbers, or the rows' numbers. A few values may count up by chance.
  [[nodiscard]] bool holds_labels(std::size_t column) const {
    constexpr std::size_t min_rows = 10;
    const std::vector<std::string_view> cells = column_cells(rows_.sample(), column);
    const auto is_date = [](std::string_view cell) { return kind_of_cell(cell) == CellKind::date_or_time; };
    const auto is_number = [](std::string_view cell) { return is_whole(without_brackets(cell)) || is_list(cell); };
    // Three numbers with spaces between them may be a date.
    const auto is_output = [&](std::string_view cell) { return is_number(cell) && std::ranges::count(cell, ' ') != 2; };
    const bool is_text = cells.size() >= min_rows && std::ranges::none_of(cells, is_output) &&
                         std::ranges::all_of(column_cells(rows_.sample(), table_.width() - 1), is_number);
    return !cells.empty() && (std::ranges::all_of(cells, is_date) || is_text ||
                              ((cells.size() >= min_rows || table_.has_headings()) && counts_rows(cells)));
  }

  LogRows& rows_;
  LogTable table_;
  std::vector<std::size_t> columns_;
  // So many columns at the left hold labels.
  std::size_t labels_ = 0;
  std::vector<std::string_view> picked_;
  std::vector<std::string_view> split_;
};

// Takes the lines at hand for as long as they hold only plain numbers of the range, each followed by one separator.
void read_plain_lines(TableReader& reader, const WholeRange& range, std::vector<std::uint64_t>& offsets) {
  constexpr std::ptrdiff_t max_digits = 19;
  const auto [least, span] = range;
  const char delimiter = reader.delimiter();
  const std::string_view text = reader.unread();
  std::size_t taken = offsets.size();
  offsets.resize(taken + (text.size() / 2));
  std::uint64_t* const room = offsets.data();
  std::uint64_t lines = 0;
  const char* line = text.data();
  std::size_t end = taken;
  for (const char* at = line; at != text.data() + text.size(); ++at) {
    const bool is_negative = *at == '-';
    at += is_negative ? 1 : 0;
    const char* const start = at;
    std::uint64_t value = 0;
    for (; is_ascii_digit(*at); ++at) {
      value = (10 * value) + static_cast<std::uint64_t>(*at - '0');
    }
    const WideWhole offset = (WideWhole{value} * (is_negative ? -1 : 1)) - least;
    if (at == start || at - start > max_digits || offset < 0 || offset > span || (*at != '\n' && *at != delimiter)) {
      break;
    }
    room[end++] = static_cast<std::uint64_t>(offset);
    if (*at == '\n') {
      line = at + 1;
      taken = end;
      ++lines;
    }
  }
  offsets.resize(taken);
  reader.skip(static_cast<std::size_t>(line - text.data()), lines);
}

// A shoe has fewer faces than cards, and lines that repeat them. A face that comes up just once may be a typing error.
std::size_t copies_in_sample(const LogRows& rows, OutputCells& cells, std::size_t deck) {
  constexpr std::size_t min_cells_to_a_face = 10;
  std::map<std::string_view, std::pair<std::size_t, std::uint64_t>> counts_and_lines;
  std::size_t all_cells = 0;
  bool has_repeats = false;
  bool has_whole_shoes = false;
  for (const SampleRow& row : rows.sample()) {
    const Cells line = cells.cards_of(row.cells);
    for (const std::string_view cell : line) {
      auto& [count, last_line] = counts_and_lines[cell];
      ++count;
      has_repeats = std::exchange(last_line, row.line) == row.line || has_repeats;
    }
    all_cells += line.size();
    has_whole_shoes = has_whole_shoes || line.size() == deck;
  }
  const auto faces = static_cast<std::size_t>(
      std::ranges::count_if(counts_and_lines, [](const auto& entry) { return entry.second.first > 1; }));
  const bool has_every_face = has_whole_shoes || all_cells >= min_cells_to_a_face * faces;
  return has_repeats && has_every_face && faces > 1 && deck % faces == 0 ? deck / faces : 1;
}

// Cards are numbered from 0 or from 1, as the sample shows, or else named.
std::optional<WholeRange> numbers_in_sample(const LogRows& rows, OutputCells& cells, std::size_t deck) {
  std::map<std::size_t, std::pair<std::size_t, std::size_t>> columns;
  std::size_t zeros = 0;
  std::size_t tops = 0;
  for (const SampleRow& row : rows.sample()) {
    for (std::size_t column = 0; const std::string_view cell : cells.cards_of(row.cells)) {
      const std::optional<WideWhole> number = whole_in(cell);
      auto& [numbers, others] = columns[column++];
      ++(number ? numbers : others);
      zeros += number == 0 ? 1U : 0U;
      tops += number == WideWhole{deck} ? 1U : 0U;
    }
  }
  // Some names are numbers, as the ranks of cards are. A column with no number at all may be one of remarks.
  std::size_t numbers = 0;
  std::size_t others = 0;
  for (const auto& [column, counts] : columns) {
    numbers += counts.first;
    others += counts.first > 0 ? counts.second : 0;
  }
  if (numbers <= 10 * others) {
    return std::nullopt;
  }
  if (zeros + tops == 0) {
    rows.fail_whole(
        fmt::format("the first lines have neither 0 nor {0}, so it is not clear how the {0} cards are "
                    "numbered; check that count, or add {1}",
                    deck, option_words("range", fmt::format("1..{}", deck))));
  }
  return WholeRange{.least = zeros > tops ? 0 : 1, .span = deck - 1};
}

class ShuffleReader {
 public:
  ShuffleReader(const LogRequest& request, Deck& deck)
      : rows_(request, false), cells_(rows_, request, comes_again(rows_)), deck_(deck), sightings_(deck.size) {
    deck_.copies = deck_.numbers ? deck_.size / (deck_.numbers->span + 1) : copies_in_sample(rows_, cells_, deck_.size);
    faces_ = deck_.size / deck_.copies;
    if (!deck_.numbers && deck_.copies == 1) {
      deck_.numbers = numbers_in_sample(rows_, cells_, deck_.size);
    }
    std::map<std::size_t, std::size_t> lengths;
    for (const SampleRow& row : rows_.sample()) {
      const std::size_t length = cells_.cards_of(row.cells).size();
      drawn_ = ++lengths[length] > lengths[drawn_] || lengths.size() == 1 ? length : drawn_;
    }
    if (drawn_ > deck_.size) {
      rows_.fail_whole(fmt::format(
          "the lines have {}, and the deck has {}; give {} the size of the deck, or name the "
          "cards' columns with {}",
          counted(drawn_, "cell"), counted(deck_.size, "card"), option_words("shuffles"), option_words("column")));
    }
    if (drawn_ == 1) {
      rows_.fail_whole(
          fmt::format("each line has one cell; put a whole shuffle or draw on each line, with a cell for each card, or "
                      "give {} alone "
                      "for single values",
                      option_words("range")));
    }
  }

  LogSummary read(const std::function<void(std::span<const std::uint16_t>)>& add) {
    std::uint64_t count = 0;
    while (rows_.next()) {
      if (read_line()) {
        add(cards_);
        ++count;
      }
    }
    for (std::size_t card = deck_.names.size(); card < faces_; ++card) {
      deck_.names.push_back(deck_.numbers ? deck_.numbers->text_of(card) : "a card that is never named");
    }
    const std::string deck = deck_.numbers ? deck_.numbers->text() : std::to_string(faces_);
    return cells_.summary(count, drawn_ == deck_.size ? "shuffle" : "draw",
                          fmt::format(" of {} from {}{}", counted(drawn_, "card"),
                                      deck_.copies > 1 ? fmt::format("{} decks of ", deck_.copies) : "", deck));
  }

 private:
  // A card's name comes up again, and a heading does not.
  static std::function<bool(std::string_view)> comes_again(const LogRows& rows) {
    std::map<std::string_view, std::size_t> counts;
    for (const SampleRow& row : rows.sample()) {
      std::ranges::for_each(row.cells, [&](std::string_view cell) { ++counts[cell]; });
    }
    std::erase_if(counts, [](const auto& entry) { return entry.second == 1 || entry.first.empty(); });
    return [counts](std::string_view cell) { return counts.contains(cell) || is_list(cell); };
  }

  std::optional<std::uint16_t> card_of(std::string_view cell) {
    if (deck_.numbers) {
      const std::optional<std::uint64_t> offset = deck_.numbers->offset_of(cell);
      return offset ? std::optional(static_cast<std::uint16_t>(*offset)) : std::nullopt;
    }
    const auto place = static_cast<std::size_t>(std::ranges::find(deck_.names, cell) - deck_.names.begin());
    if (cell.empty() || place == faces_) {
      return std::nullopt;
    }
    if (place == deck_.names.size()) {
      deck_.names.emplace_back(cell);
    }
    return static_cast<std::uint16_t>(place);
  }

  bool read_line() {
    const Cells cells = cells_.cards_of(rows_.cells());
    if (cells.size() != drawn_ || drawn_ == 0) {
      if (!cells_.table().pass_over_text()) {
        rows_.reject(fmt::format("this line has {}, and most have {}", counted(cells.size(), "card"), drawn_),
                     "put one shuffle or draw on each line");
      }
      return false;
    }
    cards_.clear();
    for (const std::string_view cell : cells) {
      const auto card = known_.get(cell, [this](std::string_view text) { return card_of(text); });
      if (!card) {
        if (!cells_.table().pass_over_text()) {
          rows_.reject(deck_.numbers
                           ? fmt::format("{} is not a card of {}", in_quotes(cell), deck_.numbers->text())
                           : fmt::format("{} is a new name, after {} others", in_quotes(cell), deck_.names.size()),
                       "check the size of the deck, or name the cards' columns with " + option_words("column"),
                       cells_.column_of(cards_.size()));
        }
        return false;
      }
      auto& [line, times] = sightings_[*card];
      times = std::exchange(line, rows_.line()) == rows_.line() ? times + 1 : 1;
      if (times > deck_.copies) {
        rows_.reject(
            fmt::format("{} is on this line {}", in_quotes(cell), times == 2 ? "twice" : counted(times, "time")),
            fmt::format("for a shoe, give {} the number of all its cards, or give {} alone if values may repeat",
                        option_words("shuffles"), option_words("range")),
            cells_.column_of(cards_.size()));
        return false;
      }
      cards_.push_back(*card);
    }
    return true;
  }

  LogRows rows_;
  OutputCells cells_;
  Deck& deck_;
  std::size_t drawn_ = 0;
  std::size_t faces_ = 0;
  // These are the last line that had each face, and how often it had it.
  std::vector<std::pair<std::uint64_t, std::size_t>> sightings_;
  std::vector<std::uint16_t> cards_;
  CellCache<std::optional<std::uint16_t>> known_;
};

}  // namespace

WholeRange WholeRange::parse(std::string_view text) {
  const std::size_t dots = std::min(text.find(".."), text.size());
  const std::optional<WideWhole> least = whole_in(trimmed(text.substr(0, dots)));
  const std::optional<WideWhole> most = whole_in(trimmed(text.substr(std::min(dots + 2, text.size()))));
  if (!least || !most || *most <= *least || *most - *least > UINT64_MAX) {
    throw InputError(
        fmt::format("{} cannot be {}; give the least and the greatest value, as in 1..49, for 2 to 2^64 values",
                    option_words("range"), in_quotes(text)));
  }
  return {.least = *least, .span = static_cast<std::uint64_t>(*most - *least)};
}

std::optional<std::uint64_t> WholeRange::offset_of(std::string_view value) const {
  const std::optional<WideWhole> number = whole_in(value);
  return number && *number >= least && *number - least <= span
             ? std::optional(static_cast<std::uint64_t>(*number - least))
             : std::nullopt;
}

std::string WholeRange::text_of(std::uint64_t offset) const { return fmt::format("{}", least + offset); }

LogSummary read_values(const LogRequest& request, const WholeRange& range,
                       const std::function<void(std::span<const std::uint64_t>)>& add) {
  constexpr std::size_t batch_size = 1024;
  LogRows rows(request, false);
  OutputCells cells(rows, request, is_whole);
  if (cells.has_unnamed_columns()) {
    rows.fail_whole(fmt::format("any of {} could hold the values; name each that does with {}",
                                cells.table().describe_all(), option_words("column")));
  }
  cells.refuse_other_numbers(range);
  cells.refuse_draws(range);
  std::vector<std::uint64_t> offsets;
  std::uint64_t count = 0;
  const auto flush = [&] {
    add(offsets);
    count += offsets.size();
    offsets.clear();
  };
  // Each try of the quick way makes room for all the lines at hand, so it waits for a while after one that failed.
  for (std::uint64_t next_try = 0; rows.next();) {
    const Cells values = cells.of(rows.cells());
    for (std::size_t place = 0; place < values.size(); ++place) {
      if (const std::optional<std::uint64_t> offset = range.offset_of(values[place])) {
        offsets.push_back(*offset);
      } else if (place == 0 && cells.table().pass_over_text()) {
        break;
      } else {
        rows.reject(fmt::format("{} is not a whole number of {}", in_quotes(values[place]), range.text()),
                    fmt::format("check {}, which includes both its ends, or name the values' column with {}",
                                option_words("range"), option_words("column")),
                    cells.column_of(place));
      }
    }
    if (cells.are_whole_rows() && rows.sample().empty() && rows.line() >= next_try) {
      read_plain_lines(rows.reader(), range, offsets);
      next_try = rows.reader().unread().empty() ? 0 : rows.line() + 10 * batch_size;
    }
    if (offsets.size() >= batch_size) {
      flush();
    }
  }
  flush();
  return cells.summary(count, "value", " of " + range.text());
}

LogSummary read_shuffles(const LogRequest& request, Deck& deck,
                         const std::function<void(std::span<const std::uint16_t>)>& add) {
  return ShuffleReader(request, deck).read(add);
}

}  // namespace longrun
