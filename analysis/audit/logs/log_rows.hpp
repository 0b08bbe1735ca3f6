#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/audit/logs/cell_cache.hpp"
#include "analysis/audit/logs/cell_text.hpp"
#include "analysis/audit/logs/log_reading.hpp"
#include "analysis/tables/table_reader.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {

struct SampleRow {
  [[nodiscard]] std::string_view at(std::size_t column) const { return cell_at(cells, column); }

  std::uint64_t line = 0;
  /// Its number in a spreadsheet, and whether the row above it is empty.
  std::uint64_t row = 0;
  bool follows_gap = false;
  std::vector<std::string_view> cells;
};

enum class Skipped : std::uint8_t { title, comment, repeated_heading, remark, total, no_play, invalid };

/// The rows of a log that are not empty, without their trailing empty cells, and an account of those not used.
/// The first rows are held as a sample from which to work out the layout; `next` gives them too.
class LogRows {
 public:
  LogRows(const LogRequest& request, bool commas_may_be_decimal);
  LogRows(const LogRows&) = delete;
  LogRows& operator=(const LogRows&) = delete;

  /// Those rows of the sample that `next` has yet to give.
  [[nodiscard]] std::span<const SampleRow> sample() const { return std::span(sample_).subspan(replayed_); }
  /// The last comment above the first row, without its '#'.
  [[nodiscard]] const std::string& leading_comment() const { return leading_comment_; }
  [[nodiscard]] char delimiter() const { return reader_.delimiter(); }
  /// The reader offers a quicker way through simple lines, once the sample is used up.
  TableReader& reader() { return reader_; }

  bool next();
  [[nodiscard]] Cells cells() const { return cells_; }
  [[nodiscard]] std::string_view cell(std::size_t column) const { return cell_at(cells_, column); }
  [[nodiscard]] std::uint64_t line() const { return line_; }

  /// Notes what the current row means, so that `replay` need not split it again.
  template <class Meaning>
  void remember(CellCache<Meaning>& known_rows, const Meaning& meaning) {
    if (sample().empty() && !reader_.row_text().empty()) {
      known_rows.remember(reader_.row_text(), meaning);
    }
  }

  /// Moves past the remembered rows that come next, for as long as `take(meaning)` is true. A log without times or
  /// serial numbers has few different rows. Only `line` is kept up to date.
  template <class Meaning, class Take>
  void replay(const CellCache<Meaning>& known_rows, const Take& take) {
    if (!sample().empty() || reader_.row_text().size() > max_cached_cell_bytes) {
      return;
    }
    const std::string_view text = reader_.unread();
    const std::uint64_t first_line = reader_.next_line();
    std::size_t at = 0;
    for (line_ = first_line; at < text.size(); ++line_) {
      const std::string_view row = text.substr(at, text.find('\n', at) - at);
      const Meaning* meaning = known_rows.find(row);
      if (meaning == nullptr || !take(*meaning)) {
        break;
      }
      at += row.size() + 1;
    }
    reader_.skip(at, line_ - first_line);
  }

  void skip(Skipped why) { skip(why, line_, joined_cells(cells_)); }
  void skip(Skipped why, std::uint64_t line, std::string_view text);
  /// Counts an invalid value of this row. Unless the request allows that, `next` throws once the rows below
  /// have shown whether the fault is a stray one. Only a stray fault with no `fix` gets the advice to skip it.
  void reject(std::string_view fault, std::string_view fix = {}, std::optional<std::size_t> column = {});

  /// These throw InputError.
  [[noreturn]] void fail(std::string_view message) const { fail_at(line_, message); }
  [[noreturn]] void fail_at(std::uint64_t line, std::string_view message) const;
  [[noreturn]] void fail_whole(std::string_view message) const;

  /// Adds what was skipped. Throws if `values_read` is 0.
  void complete(LogSummary& summary, std::uint64_t values_read, std::string_view noun) const;

 private:
  struct Account {
    std::uint64_t count = 0;
    /// The first few lines, each with its text or its fault.
    std::vector<std::pair<std::uint64_t, std::string>> listed;
  };

  [[nodiscard]] std::uint64_t lines_since_invalid() const;
  void refuse_invalid() const;
  /// It says whether the log is a file whose cells a spreadsheet would name as this reader does.
  [[nodiscard]] bool has_named_cells() const { return is_file_ && (delimiter() != ' ' || is_one_column_); }
  /// A sentence that offers a range, if the log seems to be one of several tables. Otherwise it is empty.
  [[nodiscard]] std::string range_advice(bool is_about_row) const;
  bool accept_comment(std::uint64_t line, std::string_view text);
  bool read_row();
  void record(Skipped why, std::uint64_t line, std::string text);

  std::string label_;
  bool is_file_;
  bool is_one_column_ = true;
  bool skip_invalid_;
  std::map<Skipped, Account> accounts_;
  /// This is the line of the first invalid value, or 0 if there is none or they are skipped.
  std::uint64_t refused_line_ = 0;
  std::string first_fix_;
  std::string first_cell_;
  std::string first_range_advice_;
  std::string leading_comment_;
  std::uint64_t comments_ = 0;
  std::deque<std::string> sample_text_;
  std::vector<SampleRow> sample_;
  std::size_t replayed_ = 0;
  TableReader reader_;
  Cells cells_;
  std::uint64_t line_ = 0;
  std::uint64_t row_ = 0;
  /// The last row above the latest empty one, or 0.
  std::uint64_t row_before_gap_ = 0;
  bool is_all_sampled_ = false;
};

/// The sinks of a log's groups, each asked for when its group is first met.
template <class Sink>
class LogGroups {
 public:
  LogGroups(const SinkFor<Sink>& sink_for, const LogRows& rows) : sink_for_(sink_for), rows_(rows) {}

  /// It returns null for a group not yet met.
  Sink* find(std::string_view group) const {
    const auto found = sinks_.find(group);
    return found == sinks_.end() ? nullptr : found->second;
  }

  Sink& open(std::string_view group) {
    return *recent_.get(group, [this](std::string_view name) { return find_or_add(name); });
  }

 private:
  Sink* find_or_add(std::string_view group) {
    if (Sink* known = find(group)) {
      return known;
    }
    if (sinks_.size() == max_log_groups) {
      rows_.fail("the column of " + option_words("by") + " has over " + std::to_string(max_log_groups) +
                 " different values; name a column such as the table, the machine or the day");
    }
    const std::string name(group);
    return sinks_.emplace(name, &sink_for_(name)).first->second;
  }

  const SinkFor<Sink>& sink_for_;
  const LogRows& rows_;
  std::map<std::string, Sink*, std::less<>> sinks_;
  CellCache<Sink*> recent_;
};

}  // namespace longrun
