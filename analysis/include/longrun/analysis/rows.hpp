#pragma once

// Tables that are too long to hold, such as every round of a run.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "longrun/engine/runner.hpp"

namespace longrun {

struct RowColumn {
  /// A label is held as a whole number, which is its place in `labels`, and `json` as text.
  enum class Kind : std::uint8_t { whole, real, label, text, json };

  std::string name;
  Kind kind = Kind::whole;
  std::vector<std::string> labels{};
  /// No whole number in the column is larger.
  std::int64_t largest = INT64_MAX;
  /// It is given if every row has this real number.
  std::optional<double> constant{};
};

/// Some rows, column by column.
struct RowBatch {
  using Values = std::variant<std::vector<std::int64_t>, std::vector<double>, std::vector<std::string>>;

  std::size_t size = 0;
  std::vector<Values> columns;
  /// It is empty unless the request allows it. Otherwise each column but the first holds every different row once, and
  /// this gives each row's place among those.
  std::vector<std::uint32_t> places{};
};

/// Gives rows in order and in constant memory. To stop early, destroy it.
class RowReader {
 public:
  virtual ~RowReader() = default;

  [[nodiscard]] virtual const std::vector<RowColumn>& columns() const = 0;

  /// The next rows, or nothing at the end. It returns within about a tenth of a second, if need be with no rows.
  virtual std::optional<RowBatch> next() = 0;

  /// The rounds or sessions that have been played, and all that there are to play.
  [[nodiscard]] virtual std::uint64_t done() const = 0;
  [[nodiscard]] virtual std::uint64_t total() const = 0;
};

enum class RowFormat : std::uint8_t { csv, jsonl };

/// "csv" or "jsonl". Throws InputError for any other name.
RowFormat parse_row_format(std::string_view name);

/// Gives `write` whole lines: CSV under a line of headings, or a JSON object for each row. Returns false if it was
/// stopped.
bool write_rows(RowReader& rows, RowFormat format, const std::function<void(std::string_view)>& write,
                const std::stop_token& stop = {}, const ProgressListener& on_progress = {});

/// Writes a .csv or .jsonl file, and throws InputError for any other. If it is stopped it returns false, and if the
/// write fails it throws SystemError. The file then holds what it held before.
bool save_rows(RowReader& rows, const std::filesystem::path& path, const std::stop_token& stop = {},
               const ProgressListener& on_progress = {});

/// For use before long work: throws InputError, naming `option`, if rows could not be saved there or would replace one
/// of `inputs`.
void check_rows_path(const std::filesystem::path& path, std::string_view option,
                     const std::vector<std::filesystem::path>& inputs = {});

}  // namespace longrun
