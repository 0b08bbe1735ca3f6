#pragma once

#include <filesystem>
#include <vector>

#include "command.hpp"
#include "longrun/analysis/rows.hpp"
#include "longrun/analysis/writers.hpp"

namespace longrun::cli {

/// Where a report goes, from `--format` and `--output`. The arguments must outlive it.
class Output {
 public:
  /// Throws InputError now, before any long work, if a file could not be written or is one of `inputs`.
  Output(const Arguments& arguments, const std::vector<std::filesystem::path>& inputs);

  [[nodiscard]] bool prints_text() const { return write_ == nullptr; }
  [[nodiscard]] bool writes_data() const { return !prints_text() || arguments_.has("--output"); }

  /// If CSV on standard output is all that is wanted, this gives a function that prints its first lines, header
  /// included, before the report is ready. Otherwise the function is empty.
  [[nodiscard]] std::function<void(std::string_view)> csv_stream();

  /// Adds the command to the report, writes it everywhere, and returns the exit status that it calls for.
  [[nodiscard]] int deliver(Report report) const;

 private:
  const Arguments& arguments_;
  /// Null for text, which may be in colour.
  ReportWriter write_ = nullptr;
  bool has_printed_csv_header_ = false;
};

/// Saves the rows with a progress bar. After a signal it says so, and leaves the file as it was.
void save_rows_until_signal(RowReader& rows, const std::filesystem::path& path);

}  // namespace longrun::cli
