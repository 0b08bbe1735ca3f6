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

  /// Writes the report everywhere, and returns the exit status that it calls for.
  [[nodiscard]] int deliver(const Report& report) const;

 private:
  using Writer = std::string (*)(const Report&);

  Writer standard_output_;
  std::vector<std::pair<std::filesystem::path, Writer>> files_;
};

}  // namespace longrun::cli
