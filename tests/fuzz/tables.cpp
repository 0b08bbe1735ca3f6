#include <string>
#include <vector>

#include "analysis/tables/table_reader.hpp"
#include "engine/support/text.hpp"
#include "tests/fuzz/targets.hpp"

namespace longrun::fuzz {
namespace {

using TableRows = std::vector<std::vector<std::string>>;

TableRows rows_of(std::string_view bytes, const TableOptions& options) {
  TableReader reader(bytes_of(bytes), "table", options);
  TableRows rows;
  for (std::uint64_t last_line = 0; reader.next(); last_line = reader.line()) {
    promise(reader.line() > last_line, "lines rise");
    promise(!reader.cells().empty(), "a row has a cell");
    rows.emplace_back(reader.cells().begin(), reader.cells().end());
  }
  return rows;
}

// With every cell in quotes, below enough comment that the rows straddle two of the pieces in which text is read.
std::string saved_again(const TableRows& rows, std::size_t padding) {
  std::string text = "#" + std::string(padding, '-') + "\r\n";
  for (const auto& row : rows) {
    for (const std::string& cell : row) {
      text += &cell == row.data() ? "\"" : ";\"";
      for (const char letter : cell) {
        text.append(letter == '"' ? 2 : 1, letter);
      }
      text += '"';
    }
    text += "\r\n";
  }
  return text;
}

}  // namespace

void tables(std::string_view bytes) {
  const unsigned options = take_options(bytes);
  TableRows rows = rows_of(bytes, {.spaces_may_delimit = (options & 1U) != 0,
                                   .has_comments = (options & 2U) != 0,
                                   .commas_may_be_decimal = (options & 4U) != 0});
  for (auto& row : rows) {
    for (std::string& cell : row) {
      // A formula inside a formula would lose another layer on each reading.
      cell.insert(0, "x").append("x");
    }
  }
  const std::size_t padding = options >= 0xf0 ? 65'500 + options % 16 : 0;
  promise(rows_of(saved_again(rows, padding), {.encoding = "UTF-8", .delimiter = ';'}) == rows,
          "a table saved again reads the same");
}

}  // namespace longrun::fuzz
