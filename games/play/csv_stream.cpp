#include "games/play/csv_stream.hpp"

#include <algorithm>
#include <utility>

#include "analysis/report/csv/csv_writer.hpp"

namespace longrun {

CsvStream::CsvStream(std::function<void(std::string_view)> write) : write_(std::move(write)) { write_(csv_header); }

void CsvStream::drain_if_full(std::vector<Table>& tables) {
  constexpr std::size_t rows_a_write = 1000;
  if (std::ranges::any_of(tables, [](const Table& table) { return table.rows.size() >= rows_a_write; })) {
    drain(tables);
  }
}

void CsvStream::finish(std::vector<Table>& tables) {
  drain(tables);
  tables.clear();
}

void CsvStream::drain(std::vector<Table>& tables) {
  for (Table& table : tables) {
    write_(csv_lines(table, rows_written_[table.key]));
    rows_written_[table.key] += table.rows.size();
    table.rows.clear();
  }
}

}  // namespace longrun
