#pragma once

// What the readers of logs are given, and where they put what they read.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

inline constexpr std::size_t max_log_groups = 2000;

/// Money is counted in millionths.
__extension__ using LoggedAmount = __int128;
inline constexpr LoggedAmount logged_unit = 1'000'000;
inline constexpr LoggedAmount logged_cent = logged_unit / 100;

inline double in_money(LoggedAmount amount) { return static_cast<double>(amount) / static_cast<double>(logged_unit); }

struct LogRequest {
  /// "-" is standard input.
  std::string path;
  /// A column is named by heading or by number from 1, and a pair of dice has two. With none, the reader finds them.
  std::vector<std::string> columns;
  /// The column that splits the log into groups, if any.
  std::string by;
  bool skip_invalid = false;
  /// Each column of outcomes is a group of its own.
  bool each_column = false;
  /// Each value is read as the one that it is paired with.
  std::vector<std::pair<std::string, std::string>> read_as;

  /// These are for logs of stakes and wins. Empty columns are found by their headings.
  std::string stake_column;
  std::string win_column;
  std::string rounds_column;
  /// This says whether the rows are meter readings. If it is unset, rows that look like readings are refused.
  std::optional<bool> running_totals;
  /// A win of 1 is worth this much stake. If it is unset, wins that look to be in another unit are refused.
  std::optional<LoggedAmount> win_unit;
  /// The reader tests the columns that it chose against the game's return and standard deviation, in stakes.
  double expected_return = 1;
  double expected_std_dev = 10;
  /// The mark is '.' or ',', or 0 to work it out from the log.
  char decimal_mark = 0;

  /// The encoding is a name such as "windows-1251". If it is empty, it is detected.
  std::string encoding;
  /// If this is given it is the log, and `path` only names it.
  std::optional<std::string_view> text;
  std::stop_token stop;
};

/// What was read, for the report. None of it names the file's path.
struct LogSummary {
  /// These tell the report's `run` which columns, the form of the log, how many values were skipped as invalid.
  Fields fields;
  /// The notes say what was read, and which lines were skipped and why.
  std::vector<std::string> notes;
  std::vector<Table> tables;
};

/// Takes one group's outcomes, which are small whole numbers that the game defines.
class OutcomeSink {
 public:
  virtual ~OutcomeSink() = default;

  /// The next outcomes, in the order in which they happened.
  virtual void add(std::span<const std::uint8_t> outcomes) = 0;
  /// An outcome is missing here, so the next does not follow the last.
  virtual void add_gap() = 0;
  /// The count is from a table, which has no order.
  virtual void add_count(std::uint8_t outcome, std::uint64_t count) = 0;
};

struct StakeRow {
  std::uint64_t line = 0;
  /// Both are totals over the rounds, from 0 to 1e15 whole units. The stake is above 0.
  LoggedAmount stake = 0;
  LoggedAmount win = 0;
  /// A row has at least one round.
  std::uint64_t rounds = 1;
};

class StakeSink {
 public:
  virtual ~StakeSink() = default;
  virtual void add(const StakeRow& row) = 0;
};

/// Gives the sink of a group. It is called once for each group, when that is first met; with no groups, once with "".
/// A log of outcomes always starts with "", whose sink is given the outcomes of all its groups too.
template <class Sink>
using SinkFor = std::function<Sink&(const std::string& group)>;

}  // namespace longrun
