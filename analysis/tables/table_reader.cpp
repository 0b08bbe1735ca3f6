#include "analysis/tables/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::size_t delimiter_sample = std::size_t{1} << 16U;
constexpr std::size_t no_place = std::string_view::npos;
// These are in order of preference: a table with semicolons often has decimal commas too.
constexpr std::string_view delimiters = "\t;|,";

std::string_view first_line_of(std::string_view text) { return text.substr(0, text.find('\n')); }

bool is_visible(char letter) { return letter > ' ' && letter <= '~'; }

std::string_view without_spaces(std::string_view cell) {
  return cell.empty() || (is_visible(cell.front()) && is_visible(cell.back())) ? cell : trimmed(cell);
}

bool is_comment(std::string_view line) {
  line = trimmed(line);
  return line.starts_with('#') && !is_spreadsheet_error(line.substr(0, line.find_first_of(delimiters)));
}

bool is_separated_by(std::string_view line, char delimiter) {
  const auto is_other_delimiter = [](char letter) { return letter == ',' || letter == ';'; };
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    quoted = quoted != (line[at] == '"');
    // A tab beside a comma is only padding. The line is trimmed, so a tab has both neighbours.
    if (!quoted && line[at] == delimiter &&
        (delimiter != '\t' || !(is_other_delimiter(line[at - 1]) || is_other_delimiter(line[at + 1])))) {
      return true;
    }
  }
  return false;
}

bool has_comma_outside_numbers(std::string_view line) {
  const auto is_digit = [&](std::size_t at) { return at < line.size() && line[at] >= '0' && line[at] <= '9'; };
  for (std::size_t at = line.find(','); at != no_place; at = line.find(',', at + 1)) {
    if (!is_digit(at - 1) || !is_digit(at + 1)) {
      return true;
    }
  }
  return false;
}

// An object, or a list that holds objects or text. A list of bare numbers is a table's row in brackets.
bool starts_as_json(std::string_view text) {
  const std::size_t first = text.find_first_not_of("[{ \t\n");
  return first != no_place && text[first] == '"' && text.substr(0, first).find_first_of("[{") != no_place;
}

// The ':' or '=' of a line such as "17:21", or 0.
char mark_between_two_numbers(std::string_view line) {
  const std::size_t at = line.find_first_not_of("0123456789");
  const bool is_pair = at > 0 && at < line.size() - 1 && line.find_first_not_of("0123456789", at + 1) == no_place;
  return is_pair && (line[at] == ':' || line[at] == '=') ? line[at] : '\0';
}

// What the lines of a sample say of their delimiter.
struct DelimiterSurvey {
  std::array<std::size_t, delimiters.size()> votes{};
  std::size_t lines = 0;
  std::size_t lines_of_digits = 0;
  std::size_t spaced_lines = 0;
  std::size_t paired_lines = 0;
  char pair_mark = 0;
  bool heading_has_comma = true;
  // A line without digits is the heading if rows follow it. Once a few have, later ones are remarks or footers.
  std::optional<bool> text_has_comma;
  std::size_t rows_under_text = 0;

  void add(std::string_view line) {
    ++lines;
    const bool has_digit = line.find_first_of("0123456789") != no_place;
    lines_of_digits += has_digit ? 1U : 0U;
    spaced_lines += line.find(' ') != no_place && !has_comma_outside_numbers(line) ? 1U : 0U;
    if (const char mark = mark_between_two_numbers(line); mark != 0) {
      pair_mark = mark;
      ++paired_lines;
    }
    if (has_digit && text_has_comma) {
      heading_has_comma = *text_has_comma;
      ++rows_under_text;
    } else if (!has_digit && rows_under_text < 5) {
      text_has_comma = line.find(',') != no_place;
      rows_under_text = 0;
    }
    for (std::size_t i = 0; i < votes.size(); ++i) {
      votes[i] += is_separated_by(line, delimiters[i]) ? 1U : 0U;
    }
  }
};

char likeliest_delimiter(std::string_view sample, const TableOptions& options) {
  DelimiterSurvey survey;
  for (std::size_t at = 0; at < sample.size(); at += first_line_of(sample.substr(at)).size() + 1) {
    const std::string_view line = trimmed(first_line_of(sample.substr(at)));
    if (!line.empty() && !(options.has_comments && is_comment(line))) {
      survey.add(line);
    }
  }
  const auto& [votes, lines, lines_of_digits, spaced_lines, paired_lines, pair_mark, heading_has_comma, text, rows] =
      survey;
  const auto* best = std::ranges::max_element(votes);
  if (options.spaces_may_delimit) {
    // Titles vote too, so a few more lines with commas do not outweigh a semicolon in every row.
    best = std::ranges::find_if(votes, [most = *best](std::size_t count) { return 4 * count >= 3 * most; });
    const bool commas_are_decimal =
        options.commas_may_be_decimal && best == &votes.back() && !heading_has_comma && 2 * spaced_lines > lines;
    if (2 * *best <= lines_of_digits || *best == 0 || commas_are_decimal) {
      return 10 * paired_lines > 9 * lines_of_digits ? pair_mark : ' ';
    }
  }
  return *best == 0 ? ',' : delimiters[static_cast<std::size_t>(best - votes.data())];
}

// What stands above and below a range may be prose, which says nothing of the delimiter.
std::string_view lines_of_range(std::string_view text, const std::optional<CellRange>& range) {
  if (!range) {
    return text;
  }
  std::size_t start = 0;
  std::size_t end = 0;
  for (std::uint64_t row = 1; row <= range->last_row && end < text.size(); ++row) {
    start = row == range->first_row ? end : start;
    end += first_line_of(text.substr(end)).size() + 1;
  }
  return text.substr(start, end - start);
}

// Copies the quoted text that starts at `at`, and returns the place after its closing quote, if it has one.
std::size_t copy_quoted(std::string_view text, std::size_t at, std::string& out) {
  for (++at; at < text.size(); ++at) {
    if (text[at] == '"') {
      ++at;
      if (at == text.size() || text[at] != '"') {
        return at;
      }
    }
    out += text[at];
  }
  return no_place;
}

}  // namespace

bool is_spreadsheet_error(std::string_view cell) {
  const auto is_code = [](char letter) { return (letter >= 'A' && letter <= 'Z') || letter == '/' || letter == '0'; };
  return cell == "#N/A" || cell == "#NV" ||
         (cell.size() > 3 && cell.front() == '#' && (cell.back() == '!' || cell.back() == '?') &&
          std::ranges::all_of(cell.substr(1, cell.size() - 2), is_code));
}

TableReader::TableReader(ByteSource source, std::string label, const TableOptions& options)
    : decoder_(std::move(source), label, options.encoding),
      label_(std::move(label)),
      accept_comment_(options.accept_comment),
      range_(options.range),
      has_comments_(options.has_comments && first_column() == 0) {
  while (lines_end_ < delimiter_sample && read_more()) {
  }
  if (starts_as_json(at_hand())) {
    fail("this is JSON, which cannot be read here; save it as CSV, with a column for each field");
  }
  choose_delimiter(options);
  for (const char letter : {delimiter_, delimiter_ == ' ' ? '\t' : '\n', '\n', '"'}) {
    ends_plain_cell_[static_cast<std::uint8_t>(letter)] = true;
  }
}

void TableReader::choose_delimiter(const TableOptions& options) {
  std::string first = lower_case(first_line_of(at_hand()));
  std::erase(first, '"');
  // A spreadsheet that saves the file again pads this line like any other.
  if (first.starts_with("sep=") && first.size() > 4 && first.find_first_not_of(delimiters, 5) == no_place) {
    delimiter_ = options.delimiter.value_or(first[4]);
    skip_line();
    ++lines_without_row_;
  } else {
    const std::string_view lines = lines_of_range(at_hand(), range_);
    delimiter_ =
        options.delimiter.value_or(likeliest_delimiter(lines.substr(0, lines.find('\n', delimiter_sample)), options));
  }
}

bool TableReader::next() {
  if (!range_) {
    return next_whole_row();
  }
  do {
    if (!next_whole_row()) {
      return false;
    }
  } while (row() < range_->first_row);
  row_text_ = {};
  cells_.resize(std::clamp(cells_.size(), range_->first_column + 1, range_->last_column + 1));
  cells_.erase(cells_.begin(), cells_.begin() + static_cast<std::ptrdiff_t>(range_->first_column));
  return true;
}

bool TableReader::next_whole_row() {
  row_text_ = {};
  lines_without_row_ += std::exchange(breaks_in_cells_, 0);
  while (true) {
    line_ = next_line_;
    if ((range_ && row() > range_->last_row) || (at_ == lines_end_ && !read_more())) {
      return false;
    }
    if (const char first = text_[at_]; (first == '#' || !is_visible(first)) && skip_if_no_row()) {
      continue;
    }
    if (split_plainly()) {
      return true;
    }
    while (!split_with_quotes()) {
      check_length(lines_end_ - at_);
      if (!read_more()) {
        fail("a quote opens here and never closes; close it or remove it");
      }
    }
    return true;
  }
}

bool TableReader::skip_if_no_row() {
  const std::string_view line = first_line_of(at_hand());
  const bool is_above_range = range_ && row() < range_->first_row;
  const bool comment = has_comments_ && is_comment(line) &&
                       (is_above_range || !accept_comment_ || accept_comment_(line_, trimmed(line)));
  if (!comment && (!trimmed(line).empty() || (delimiter_ != ' ' && line.find(delimiter_) != no_place))) {
    return false;
  }
  skip_line();
  return true;
}

void TableReader::skip_line() {
  at_ = text_.find('\n', at_) + 1;
  ++next_line_;
}

bool TableReader::read_more() {
  text_.erase(0, at_);
  lines_end_ -= at_;
  at_ = 0;
  for (std::size_t searched = text_.size(); decoder_.append_to(text_); searched = text_.size()) {
    if (const std::size_t last = std::string_view(text_).substr(searched).rfind('\n'); last != no_place) {
      lines_end_ = searched + last + 1;
      return true;
    }
    check_length(text_.size() - lines_end_);
  }
  if (text_.size() == lines_end_) {
    return false;
  }
  text_ += '\n';
  lines_end_ = text_.size();
  return true;
}

bool TableReader::split_plainly() {
  cells_.clear();
  const char* const row = &text_[at_];
  for (const char* start = row;;) {
    const char* end = start;
    while (!ends_plain_cell_[static_cast<std::uint8_t>(*end)]) {
      ++end;
    }
    if (*end == '"') {
      return false;
    }
    if (end != start || delimiter_ != ' ') {
      const std::string_view cell = without_spaces({start, end});
      cells_.emplace_back(cell.data(), cell.size());
    }
    start = end + 1;
    if (*end == '\n') {
      row_text_ = {row, end};
      at_ += static_cast<std::size_t>(start - row);
      ++next_line_;
      return true;
    }
  }
}

bool TableReader::split_with_quotes() {
  const std::string_view text = at_hand();
  const auto cell_end = [&](std::size_t at) {
    while (text[at] == '"' || !ends_plain_cell_[static_cast<std::uint8_t>(text[at])]) {
      ++at;
    }
    return at;
  };
  cells_.clear();
  unquoted_.clear();
  // The cells point into it, so it must not move.
  unquoted_.reserve(text.size());
  std::size_t at = 0;
  do {
    std::size_t end = cell_end(at);
    const std::string_view cell = without_spaces(text.substr(at, end - at));
    if (cell.starts_with('"') || cell.starts_with("=\"")) {
      const std::size_t start = unquoted_.size();
      const std::size_t closed = copy_quoted(text, text.find('"', at), unquoted_);
      if (closed == no_place) {
        return false;
      }
      end = cell_end(closed);
      if (!without_spaces(text.substr(closed, end - closed)).empty()) {
        fail("a cell goes on after its closing quote; put the whole cell in quotes, and double any quote inside it");
      }
      const std::string_view inner = without_spaces(std::string_view(unquoted_).substr(start));
      const bool is_formula = inner.size() > 2 && inner.starts_with("=\"") && inner.ends_with('"');
      cells_.push_back(is_formula ? inner.substr(2, inner.size() - 3) : inner);
    } else if (end != at || delimiter_ != ' ') {
      cells_.push_back(cell);
    }
    at = end + 1;
  } while (text[at - 1] != '\n');
  breaks_in_cells_ = static_cast<std::uint64_t>(std::ranges::count(text.substr(0, at - 1), '\n'));
  next_line_ += breaks_in_cells_ + 1;
  row_text_ = text.substr(0, at - 1);
  at_ += at;
  return true;
}

void TableReader::check_length(std::size_t row_length) const {
  if (row_length > max_table_row_bytes) {
    fail(fmt::format("this row is over the limit of {} bytes; look for a quote left open, or break the line",
                     with_commas(max_table_row_bytes)));
  }
}

void TableReader::fail(std::string_view message) const {
  throw InputError(fmt::format("{}:{}: {}", label_, line_, message));
}

}  // namespace longrun
