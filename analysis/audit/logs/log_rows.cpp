#include "analysis/audit/logs/log_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "analysis/tables/workbook.hpp"
#include "engine/support/text.hpp"
#include "engine/support/text_file.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

struct MainTable {
  // Its columns count from the sample's first.
  CellRange cells;
  // It says whether the sample has more than titles outside it.
  bool has_neighbours = false;
};

struct FilledBlock {
  CellRange cells;
  std::size_t filled = 0;
};

// The rows follow each other with no empty one between them.
void add_blocks(std::span<const SampleRow> rows, std::vector<FilledBlock>& blocks) {
  std::vector<FilledBlock> columns;
  for (const SampleRow& row : rows) {
    columns.resize(std::max(columns.size(), row.cells.size()));
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (auto& [cells, filled] = columns[column]; !row.cells[column].empty()) {
        cells = {column, filled++ == 0 ? row.row : cells.first_row, column, row.row};
      }
    }
  }
  bool joins_last = false;
  for (const FilledBlock& column : columns) {
    if (column.filled > 0 && joins_last) {
      auto& [cells, filled] = blocks.back();
      cells = {cells.first_column, std::min(cells.first_row, column.cells.first_row), column.cells.last_column,
               std::max(cells.last_row, column.cells.last_row)};
      filled += column.filled;
    } else if (column.filled > 0) {
      blocks.push_back(column);
    }
    joins_last = column.filled > 0;
  }
}

// The block with the most cells, of those into which empty rows and columns part a sample. The sample is not empty.
MainTable find_main_table(std::span<const SampleRow> sample) {
  constexpr std::size_t min_cells_in_table = 4;
  std::vector<FilledBlock> blocks;
  for (std::size_t first = 0, end = 1; end <= sample.size(); ++end) {
    if (end == sample.size() || sample[end].follows_gap) {
      add_blocks(sample.subspan(first, end - first), blocks);
      first = end;
    }
  }
  const auto is_table = [](const FilledBlock& block) {
    return block.filled >= min_cells_in_table && block.cells.last_row > block.cells.first_row;
  };
  return {.cells = std::ranges::max(blocks, {}, &FilledBlock::filled).cells,
          .has_neighbours = std::ranges::count_if(blocks, is_table) > 1};
}

constexpr std::size_t max_log_sheet_bytes = std::size_t{256} << 20U;
constexpr std::size_t max_sample_rows = 1000;
constexpr std::size_t max_sample_bytes = std::size_t{1} << 18U;
constexpr std::uint64_t max_lines_read_ahead = 10'000;
constexpr std::size_t max_lines_listed = 20;
constexpr std::size_t max_lines_in_words = 5;

// These are in the order of Skipped.
constexpr std::array<std::string_view, 7> skipped_nouns{"title",       "comment",  "repeated heading", "remark",
                                                        "summary row", "idle row", "invalid value"};

ByteSource bytes_of_log(const LogRequest& request, const std::string& label, TableOptions& options) {
  if (request.text) {
    return bytes_of(*request.text);
  }
  if (request.path == "-") {
    return bytes_of(stdin, label);
  }
  options.range = TablePath(request.path).range;
  std::optional<std::string> sheet = sheet_as_csv(request.path, max_log_sheet_bytes);
  if (!sheet) {
    return open_file(file_of_table(request.path));
  }
  options.encoding = "UTF-8";
  const auto text = std::make_shared<const std::string>(std::move(*sheet));
  return [text, read = bytes_of(*text)](std::span<char> buffer) { return read(buffer); };
}

TableReader open_log(const LogRequest& request, const std::string& label, TableOptions options) {
  const auto read_until_stopped = [read = bytes_of_log(request, label, options), stop = request.stop,
                                   label](std::span<char> buffer) {
    if (stop.stop_requested()) {
      throw InputError("the audit was stopped before the end of " + label);
    }
    return read(buffer);
  };
  return {read_until_stopped, label, options};
}

}  // namespace

LogRows::LogRows(const LogRequest& request, bool commas_may_be_decimal)
    : label_(request.path == "-" ? "standard input" : request.path),
      is_file_(!request.text && request.path != "-"),
      skip_invalid_(request.skip_invalid),
      reader_(open_log(request, label_,
                       {.encoding = request.encoding,
                        .spaces_may_delimit = true,
                        .commas_may_be_decimal = commas_may_be_decimal,
                        .accept_comment = [this](std::uint64_t line, std::string_view text) {
                          return accept_comment(line, text);
                        }})) {
  for (std::size_t bytes = 0; sample_.size() < max_sample_rows && bytes < max_sample_bytes && read_row();) {
    std::string& text = sample_text_.emplace_back();
    for (const std::string_view cell : cells_) {
      text += cell;
    }
    SampleRow row{.line = line_, .row = row_, .follows_gap = !sample_.empty() && row_before_gap_ >= sample_.back().row};
    is_one_column_ = is_one_column_ && cells_.size() == 1;
    std::size_t at = 0;
    for (const std::string_view cell : cells_) {
      row.cells.push_back(std::string_view(text).substr(at, cell.size()));
      at += cell.size();
    }
    bytes += at + cells_.size();
    sample_.push_back(std::move(row));
  }
  row_before_gap_ = 0;
}

bool LogRows::accept_comment(std::uint64_t line, std::string_view text) {
  // "#,Time,Result" is a row of headings, and "#12,18:00,17" a numbered row.
  const std::size_t end = text.find_first_not_of("0123456789", 1);
  if (delimiter() != ' ' && end != std::string_view::npos && text[end] == delimiter()) {
    return false;
  }
  if (sample_.empty()) {
    leading_comment_ = trimmed(text.substr(1));
  }
  ++comments_;
  skip(Skipped::comment, line, text);
  return true;
}

bool LogRows::read_row() {
  const std::uint64_t first_line = reader_.next_line();
  const std::uint64_t earlier_comments = comments_;
  while (reader_.next()) {
    cells_ = reader_.cells();
    while (!cells_.empty() && cells_.back().empty()) {
      cells_ = cells_.first(cells_.size() - 1);
    }
    if (!cells_.empty()) {
      line_ = reader_.line();
      row_ = reader_.row();
      if (const std::uint64_t passed = line_ - first_line; passed > comments_ - earlier_comments) {
        row_before_gap_ = row_ - std::min(row_, passed + 1);
      }
      return true;
    }
  }
  is_all_sampled_ = is_all_sampled_ || replayed_ == 0;
  return false;
}

bool LogRows::next() {
  if (replayed_ == sample_.size()) {
    const bool has_row = lines_since_invalid() < max_lines_read_ahead && read_row();
    if (!has_row) {
      refuse_invalid();
    }
    return has_row;
  }
  cells_ = sample_[replayed_].cells;
  row_ = sample_[replayed_].row;
  line_ = sample_[replayed_++].line;
  return true;
}

void LogRows::record(Skipped why, std::uint64_t line, std::string text) {
  Account& account = accounts_[why];
  if (account.count++ < max_lines_listed) {
    account.listed.emplace_back(line, std::move(text));
  }
}

void LogRows::skip(Skipped why, std::uint64_t line, std::string_view text) { record(why, line, in_quotes(text)); }

std::string LogRows::range_advice(bool is_about_row) const {
  if (!has_named_cells() || sample_.empty()) {
    return "";
  }
  auto [cells, has_neighbours] = find_main_table(sample_);
  if (cells.last_row == sample_.back().row && !is_all_sampled_) {
    cells.last_row = is_about_row && row_before_gap_ >= cells.last_row ? row_before_gap_ : CellRange::no_last_row;
  }
  if (!has_neighbours && (!is_about_row || (row_ >= cells.first_row && row_ <= cells.last_row))) {
    return "";
  }
  cells.first_column += reader_.first_column();
  cells.last_column += reader_.first_column();
  return fmt::format(". If the log is just the cells {}, give {}", cells.text(), TablePath(label_).with(cells));
}

void LogRows::reject(std::string_view fault, std::string_view fix, std::optional<std::size_t> column) {
  if (!accounts_.contains(Skipped::invalid)) {
    first_fix_ = fix;
    if (column && has_named_cells()) {
      first_cell_ = fmt::format(" (cell {})", cell_name(reader_.first_column() + *column, row_));
    }
    first_range_advice_ = range_advice(true);
    refused_line_ = skip_invalid_ ? 0 : line_;
  }
  record(Skipped::invalid, line_, std::string(fault));
}

std::uint64_t LogRows::lines_since_invalid() const {
  return refused_line_ == 0 ? 0 : std::max(line_, sample().empty() ? reader_.next_line() - 1 : 0) - refused_line_;
}

// Faults that recur mean a wrong reading, and skipping them would leave a biased log.
void LogRows::refuse_invalid() const {
  constexpr std::size_t min_rows_to_a_stray = 200;
  if (refused_line_ == 0) {
    return;
  }
  const Account& invalid = accounts_.at(Skipped::invalid);
  const bool recurs = invalid.count > 1 + (lines_since_invalid() / min_rows_to_a_stray);
  std::string fix = first_fix_;
  if (fix.empty()) {
    fix = recurs ? "check the game and the column, or say what a code stands for with " + option_words("read")
                 : "fix the line, or give " + option_words("skip_invalid");
  }
  const std::string others =
      fmt::format(", the first of {} faults by line {}", invalid.count, refused_line_ + lines_since_invalid());
  throw InputError(fmt::format("{}:{}: {}{}{}; {}{}", label_, refused_line_, invalid.listed.front().second, first_cell_,
                               recurs ? others : "", fix, first_range_advice_));
}

void LogRows::fail_at(std::uint64_t line, std::string_view message) const {
  refuse_invalid();
  throw InputError(fmt::format("{}:{}: {}{}", label_, line, message, range_advice(true)));
}

void LogRows::fail_whole(std::string_view message) const {
  throw InputError(fmt::format("{}: {}{}", label_, message, range_advice(false)));
}

void LogRows::complete(LogSummary& summary, std::uint64_t values_read, std::string_view noun) const {
  const auto invalid = accounts_.find(Skipped::invalid);
  if (values_read == 0 && invalid != accounts_.end()) {
    const auto& [line, fault] = invalid->second.listed.front();
    fail_at(line, fmt::format("{}, and the log has no valid {}; check the game and the column", fault, noun));
  }
  if (values_read == 0) {
    fail_whole(
        fmt::format("no {}s could be read here; check that it is the right file, with a cell for each value", noun));
  }
  if (!reader_.detected_encoding().empty()) {
    summary.notes.push_back(detected_encoding_note("The log", reader_.detected_encoding()) + '.');
  }
  Table table{.key = "passed_over", .columns = {{"line", "", Style::count}, {"reason", ""}, {"text", ""}}};
  std::uint64_t lines = 0;
  for (const auto& [why, account] : accounts_) {
    const std::string_view reason = skipped_nouns.at(static_cast<std::size_t>(why));
    std::vector<std::uint64_t> numbers;
    for (const auto& [line, text] : account.listed) {
      table.rows.push_back({static_cast<std::int64_t>(line), std::string(reason), text});
      numbers.push_back(line);
    }
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
    const bool is_cut = numbers.size() > max_lines_in_words || account.count > account.listed.size();
    numbers.resize(std::min(numbers.size(), max_lines_in_words));
    summary.notes.push_back(fmt::format("Skipped {}, on line{} {}{} ({}{}).", counted(account.count, reason),
                                        numbers.size() == 1 ? "" : "s", fmt::join(numbers, ", "),
                                        is_cut ? " and more" : "",
                                        account.count == 1 ? "" : "first: ", account.listed.front().second));
    lines += why == Skipped::invalid ? 0 : account.count;
  }
  summary.fields.emplace_back("lines_passed_over", static_cast<std::int64_t>(lines));
  summary.fields.emplace_back("skipped_invalid",
                              static_cast<std::int64_t>(invalid == accounts_.end() ? 0 : invalid->second.count));
  if (!table.rows.empty()) {
    summary.tables.push_back(std::move(table));
  }
}

}  // namespace longrun
