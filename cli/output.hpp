#pragma once

#include <filesystem>
#include <vector>

#include "cli/command.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::cli {

/// Where a report goes, from `--format` and `--output`.
class Output {
 public:
  /// Throws InputError now, before any long work, if a file could not be written or is one of `inputs`.
  Output(const Arguments& arguments, const std::vector<std::filesystem::path>& inputs);

  /// Adds the command to the report, writes it everywhere, and returns the exit status that it calls for.
  [[nodiscard]] int deliver(Report report) const;

 private:
  using Writer = std::string (*)(const Report&);

  Arguments arguments_;
  Writer standard_output_;
  std::vector<std::pair<std::filesystem::path, Writer>> files_;
};

}  // namespace longrun::cli
