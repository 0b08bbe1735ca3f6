#include "analysis/tables/cell_range.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::size_t letters_in_alphabet = 26;
constexpr std::size_t max_column_letters = 3;

struct RangeCorner {
  std::size_t column = 0;
  std::optional<std::uint64_t> row;
};

// It reads "C11", "$C$11" and "C".
std::optional<RangeCorner> range_corner(std::string_view written) {
  std::string text = lower_case(trimmed(written));
  std::erase(text, '$');
  const std::size_t letters = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), text.size());
  if (letters == 0 || letters > max_column_letters) {
    return std::nullopt;
  }
  std::size_t number = 0;
  for (const char letter : text.substr(0, letters)) {
    number = (number * letters_in_alphabet) + static_cast<std::size_t>(letter - 'a') + 1;
  }
  if (letters == text.size()) {
    return RangeCorner{.column = number - 1};
  }
  const std::uint64_t row = plain_number<std::uint64_t>(text.substr(letters)).value_or(0);
  return row > 0 ? std::optional(RangeCorner{.column = number - 1, .row = row}) : std::nullopt;
}

// The place of the first '#' in the path's last part, as a folder's name may have one too.
std::size_t mark_in_file_name(std::string_view path) { return path.find('#', path.rfind('/') + 1); }

// A formula puts a sheet's name in quotes if it has spaces, and doubles any quote inside. No name starts with one.
std::string without_quotes_round_sheet(std::string_view table) {
  const std::size_t mark = table.find("#'", mark_in_file_name(table));
  if (mark == std::string_view::npos || !table.substr(mark + 2).ends_with('\'')) {
    return std::string(table);
  }
  std::string plain(table.substr(0, mark + 1));
  for (std::size_t at = mark + 2; at + 1 < table.size(); at += table.substr(at, 2) == "''" ? 2U : 1U) {
    plain += table[at];
  }
  return plain;
}

}  // namespace

std::string column_letters(std::size_t column) {
  const auto last = static_cast<char>('A' + (column % letters_in_alphabet));
  return (column < letters_in_alphabet ? "" : column_letters((column / letters_in_alphabet) - 1)) + last;
}

std::string cell_name(std::size_t column, std::uint64_t row) { return column_letters(column) + std::to_string(row); }

// As in a spreadsheet, any two opposite corners will do.
std::optional<CellRange> CellRange::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  const std::optional<RangeCorner> from = range_corner(text.substr(0, colon));
  const std::optional<RangeCorner> to = range_corner(text.substr(colon + 1));
  if (!from || !to) {
    return std::nullopt;
  }
  const std::uint64_t from_row = from->row.value_or(1);
  const std::uint64_t to_row = to->row.value_or(CellRange::no_last_row);
  return CellRange{.first_column = std::min(from->column, to->column),
                   .first_row = std::min(from_row, to_row),
                   .last_column = std::max(from->column, to->column),
                   .last_row = std::max(from_row, to_row)};
}

std::string CellRange::text() const {
  return fmt::format("{}:{}", cell_name(first_column, first_row),
                     last_row == no_last_row ? column_letters(last_column) : cell_name(last_column, last_row));
}

TablePath::TablePath(std::string_view path) : table(without_quotes_round_sheet(path)) {
  const std::size_t mark = path.find_last_of("#!");
  // No sheet's name has a colon.
  if (mark_in_file_name(path) == std::string_view::npos || path.find(':', mark) == std::string_view::npos) {
    return;
  }
  range = CellRange::parse(path.substr(mark + 1));
  if (range) {
    const std::string_view before = path.substr(0, mark);
    table = without_quotes_round_sheet(path[mark] == '!' && before.ends_with('#') ? path.substr(0, mark - 1) : before);
  } else if (path[mark] == '!' || lower_case(path.substr(0, mark)).ends_with(".csv")) {
    throw InputError(fmt::format("{} in {} is no range of cells; give its first cell and its last, as in C11:G60",
                                 in_quotes(path.substr(mark + 1)), printable(path)));
  }
}

std::string TablePath::with(const CellRange& cells) const {
  const std::string lower = lower_case(table);
  const bool names_sheet = lower.find(".xlsx#") != std::string::npos || lower.find(".xlsm#") != std::string::npos;
  return fmt::format("{}{}{}", table, names_sheet ? '!' : '#', cells.text());
}

}  // namespace longrun
