#pragma once

#include <filesystem>
#include <vector>

#include "command.hpp"
#include "longrun/analysis/writers.hpp"

namespace longrun::cli {

/// Where a report goes, from `--format` and `--output`. The arguments must outlive it.
class Output {
 public:
  /// Throws InputError now, before any long work, if a file could not be written or is one of `inputs`.
  Output(const Arguments& arguments, const std::vector<std::filesystem::path>& inputs);

  [[nodiscard]] bool prints_text() const { return write_ == nullptr; }
  [[nodiscard]] bool writes_data() const { return !prints_text() || arguments_.has("--output"); }

  /// Adds the command to the report, writes it everywhere, and returns the exit status that it calls for.
  [[nodiscard]] int deliver(Report report) const;

 private:
  const Arguments& arguments_;
  /// Null for text, which may be in colour.
  ReportWriter write_ = nullptr;
};

}  // namespace longrun::cli
