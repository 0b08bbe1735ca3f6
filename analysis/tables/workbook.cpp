#include "analysis/tables/workbook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "analysis/tables/sheet_grid.hpp"
#include "analysis/tables/workbook_parts.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::uint32_t max_sheet_rows = 1'048'576;
constexpr std::uint32_t max_sheet_columns = 16'384;

// An .xlsm file is the same but for its macros, which are never opened.
bool is_workbook_name(const std::string& name) {
  const std::string lower = lower_case(name);
  return lower.ends_with(".xlsx") || lower.ends_with(".xlsm");
}

enum class Uncalculated : std::uint8_t { refused, marked };

// Reads the XML of one sheet.
class SheetParser {
 public:
  SheetParser(WorkbookParts& book, const std::string& label, std::size_t max_bytes, const CellRange& range,
              Uncalculated uncalculated)
      : book_(book), label_(label), range_(range), uncalculated_(uncalculated), grid_(label, max_bytes, range) {}

  std::string csv_of(const std::string& part) {
    book_.archive.parse(part, {.on_start = [&](const XmlElement& element) { on_start(element); },
                               .on_end = [&](std::string_view name, const std::string& text) { on_end(name, text); }});
    grid_.spread(merges_);
    return grid_.csv();
  }

 private:
  struct OpenCell {
    std::string type;
    std::size_t style = 0;
    std::optional<std::string> value;
    // These are the cells that its formula fills, which for an array are more than itself.
    std::optional<CellRange> formula;
  };

  void on_start(const XmlElement& element) {
    text_.on_start(element.name());
    if (element.name() == "row") {
      row_ = next_place(plain_number<std::uint32_t>(element["r"]).value_or(row_ + 1), row_, max_sheet_rows);
      column_ = 0;
    } else if (element.name() == "c") {
      const std::string_view letters = element["r"].substr(0, element["r"].find_first_of("0123456789")).substr(0, 4);
      std::uint32_t column = letters.empty() ? column_ + 1 : 0;
      for (const char letter : letters) {
        column = (26 * column) + (static_cast<unsigned char>(letter) % 32U);
      }
      column_ = next_place(column, column_, row_ > 0 ? max_sheet_columns : 0);
      cell_ = OpenCell{.type = std::string(element["t"]), .style = plain_number<std::size_t>(element["s"]).value_or(0)};
    } else if (element.name() == "f" && cell_) {
      cell_->formula = element["t"] == "array" ? named_range(element["ref"]) : place();
    } else if (element.name() == "mergeCell") {
      merges_.push_back(named_range(element["ref"]));
    }
    if (cell_ && column_ == 0) {
      book_.archive.fail("its cells are out of order");
    }
  }

  void on_end(std::string_view name, const std::string& text) {
    if (!cell_) {
      return;
    }
    text_.on_end(name == "v" && cell_->type == "str" ? "t" : name, text);
    if (name == "v" || name == "is") {
      cell_->value = text;
    } else if (name == "c") {
      grid_.add(row_, column_ - 1, text_of(*cell_, text_.take()));
      cell_.reset();
    }
  }

  [[nodiscard]] std::string text_of(const OpenCell& cell, std::string runs) const {
    const bool is_text = cell.type == "inlineStr" || cell.type == "str";
    const std::string value = cell.value.value_or("");
    // A formula may give an empty text, but then that is saved.
    if (cell.formula && (book_.has_stale_formulas || !cell.value || (value.empty() && !is_text))) {
      return uncalculated_ == Uncalculated::marked ? std::string(uncalculated_cell)
                                                   : at_fault(*cell.formula, uncalculated_fault);
    }
    if (is_text || value.empty()) {
      return runs;
    }
    if (cell.type == "b") {
      return is_xml_true(value) ? "TRUE" : "FALSE";
    }
    if (cell.type == "e" || cell.type == "d") {
      return printable(value);
    }
    if (cell.type == "s") {
      const std::size_t index = plain_number<std::size_t>(value).value_or(SIZE_MAX);
      if (index < book_.shared_texts.size()) {
        return book_.shared_texts[index];
      }
    } else if (const double number = plain_number<double>(trimmed(value)).value_or(NAN); std::isfinite(number)) {
      return (cell.style < book_.formats.size() ? book_.formats[cell.style] : general_)
          .text_of(number, book_.counts_days_from_1904);
    }
    return at_fault(place(), "is damaged; type it again and save the workbook");
  }

  // A fault outside the range does no harm, unless a merge brings the cell into it.
  [[nodiscard]] std::string at_fault(const CellRange& cells, std::string_view fault) const {
    if (cells.overlaps(range_)) {
      throw InputError(fmt::format("{}:{}: the cell {} {}", label_, row_, cell_name(column_ - 1, row_), fault));
    }
    return "#N/A";
  }

  [[nodiscard]] CellRange place() const {
    return {.first_column = column_ - 1, .first_row = row_, .last_column = column_ - 1, .last_row = row_};
  }

  [[nodiscard]] CellRange named_range(std::string_view name) const {
    std::optional<CellRange> range = CellRange::parse(name);
    if (!range || range->first_row > max_sheet_rows) {
      book_.archive.fail("it has a cell at " + in_quotes(name));
    }
    range->last_row = std::min<std::uint64_t>(range->last_row, max_sheet_rows);
    return *range;
  }

  [[nodiscard]] std::uint32_t next_place(std::uint32_t next, std::uint32_t last, std::uint32_t limit) const {
    if (next <= last || next > limit) {
      book_.archive.fail("its cells are out of order");
    }
    return next;
  }

  WorkbookParts& book_;
  std::string label_;
  CellRange range_;
  Uncalculated uncalculated_;
  CellFormat general_;
  SheetGrid grid_;
  std::vector<CellRange> merges_;

  // These are of the cell at hand, whose row and column count from 1.
  std::uint32_t row_ = 0;
  std::uint32_t column_ = 0;
  std::optional<OpenCell> cell_;
  TextRuns text_;
};

std::optional<std::string> read_sheet(const std::filesystem::path& path, std::size_t max_bytes,
                                      Uncalculated without_range) {
  const TablePath named(path.string());
  const std::filesystem::path table = named.table;
  const std::filesystem::path file = file_of_table(path);
  if (!is_workbook_name(file.filename().string())) {
    return std::nullopt;
  }
  // Some systems export plain text under a workbook's name.
  if (std::array<char, 2> start{}; file == table && (open_file(file)(start) < 2 || start != std::array{'P', 'K'})) {
    return std::nullopt;
  }
  open_file(file);  // Its message says why a file cannot be opened.
  WorkbookParts book(file);
  const std::string name = table.filename().string().substr(file.filename().string().size());
  const std::string part = book.part_of_sheet(name.empty() ? name : name.substr(1));
  const CellRange range = named.range.value_or(CellRange{.last_column = max_sheet_columns - 1});
  return SheetParser(book, path.string(), max_bytes, range, named.range ? Uncalculated::refused : without_range)
      .csv_of(part);
}

}  // namespace

std::filesystem::path file_of_table(const std::filesystem::path& path) {
  std::filesystem::path table = TablePath(path.string()).table;
  const std::string name = table.filename().string();
  for (std::size_t mark = name.find('#'); mark != std::string::npos; mark = name.find('#', mark + 1)) {
    if (is_workbook_name(name.substr(0, mark))) {
      return path.parent_path() / name.substr(0, mark);
    }
  }
  return table;
}

std::optional<std::string> sheet_as_csv(const std::filesystem::path& path, std::size_t max_bytes) {
  return read_sheet(path, max_bytes, Uncalculated::refused);
}

FileText read_text_or_sheet(const std::filesystem::path& path, std::size_t max_bytes, const std::string& encoding) {
  if (const std::optional<std::string> sheet = read_sheet(path, max_bytes, Uncalculated::marked)) {
    return {.text = decode_text(*sheet, path.string(), "UTF-8")};
  }
  return read_text_file(file_of_table(path), max_bytes, encoding);
}

}  // namespace longrun
