#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// Writes the rows of a report's tables as CSV while they are still being added, so that they need not be kept.
class CsvStream {
 public:
  /// It writes the header at once.
  explicit CsvStream(std::function<void(std::string_view)> write);

  /// Moves the rows out of the tables, if enough have gathered to be worth a write.
  void drain_if_full(std::vector<Table>& tables);
  /// Writes the last rows, and removes the tables.
  void finish(std::vector<Table>& tables);

 private:
  void drain(std::vector<Table>& tables);

  std::function<void(std::string_view)> write_;
  std::map<std::string, std::uint64_t> rows_written_;
};

}  // namespace longrun
