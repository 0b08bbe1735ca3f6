#include <fmt/format.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <memory>
#include <span>

#include "analysis/report/xlsx/sheets.hpp"
#include "engine/support/c_locale.hpp"
#include "engine/support/text.hpp"
#include "engine/support/text_file.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_rows_in_sheet = 1'000'000;
constexpr std::size_t max_cell_bytes = 32'000;
// This leaves room for a number, in the 31 characters that a sheet's name may have.
constexpr std::size_t max_sheet_name_length = 27;
// A spreadsheet shows no more than 15 digits.
constexpr std::int64_t max_whole_in_cell = 999'999'999'999'999;

// A spreadsheet would read "_x0041_" as the letter A.
std::string workbook_text(const std::string& raw) {
  std::string text = printable(raw);
  if (text.size() > max_cell_bytes) {
    return "(too long for a cell; the JSON report has it)";
  }
  for (std::size_t at = text.find("_x"); at != std::string::npos; at = text.find("_x", at + 1)) {
    if (text.find_first_not_of("0123456789ABCDEFabcdef", at + 2) == at + 6) {
      text.insert(at + 1, "x005F_");
      at += 6;
    }
  }
  // XML forbids these two characters, and `printable` has dealt with the others.
  boost::replace_all(text, "\xef\xbf\xbe", "_xFFFE_");
  boost::replace_all(text, "\xef\xbf\xbf", "_xFFFF_");
  return text;
}

class WorkbookWriter {
 public:
  explicit WorkbookWriter(const std::filesystem::path& path) : folder_(path.parent_path().string()) {
    lxw_workbook_options options{};
    options.tmpdir = folder_.data();
    book_.reset(workbook_new_opt(path.c_str(), &options));
    check(book_ ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED);
    heading_ = workbook_add_format(book_.get());
    format_set_bold(heading_);
    percent_ = format_of("0.0000%");
    small_ = format_of("0.000E+00");
    // With this format, text stays text even after the cell is edited.
    text_ = format_of("@");
  }

  void add(const Table& table) {
    for (std::size_t first = 0; first < table.rows.size(); first += max_rows_in_sheet) {
      const std::string name = table.key.substr(0, max_sheet_name_length);
      std::string free_name = name;
      for (int number = 2; workbook_get_worksheet_by_name(book_.get(), free_name.c_str()) != nullptr; ++number) {
        free_name = fmt::format("{} {}", name, number);
      }
      lxw_worksheet* sheet = workbook_add_worksheet(book_.get(), free_name.c_str());
      check(sheet != nullptr ? LXW_NO_ERROR : LXW_ERROR_INVALID_SHEETNAME_CHARACTER);
      worksheet_freeze_panes(sheet, 1, 0);
      const std::span rows =
          std::span(table.rows).subspan(first, std::min(max_rows_in_sheet, table.rows.size() - first));
      lxw_col_t place = 0;
      for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const auto is_filled = [&](const std::vector<Cell>& row) {
          return column < row.size() && row[column] != Cell();
        };
        if (std::ranges::any_of(rows, is_filled)) {
          add_column(sheet, place++, table.columns[column], rows, column);
        }
      }
    }
  }

  void close() { check(workbook_close(book_.release())); }

 private:
  static void check(lxw_error error) {
    if (error != LXW_NO_ERROR) {
      throw SystemError(fmt::format("cannot write the workbook: {}", lxw_strerror(error)));
    }
  }

  lxw_format* format_of(const char* code) {
    lxw_format* format = workbook_add_format(book_.get());
    format_set_num_format(format, code);
    return format;
  }

  void add_column(lxw_worksheet* sheet, lxw_col_t place, const Column& column, std::span<const std::vector<Cell>> rows,
                  std::size_t source) {
    const std::string heading = workbook_text(column.heading.empty() ? column.key : column.heading);
    check(worksheet_write_string(sheet, 0, place, heading.c_str(), heading_));
    std::size_t width = std::max<std::size_t>(heading.size(), 11);
    for (lxw_row_t row = 1; row <= rows.size(); ++row) {
      Cell cell = source < rows[row - 1].size() ? rows[row - 1][source] : Cell();
      if (const auto* whole = std::get_if<std::int64_t>(&cell)) {
        const bool fits = *whole <= max_whole_in_cell && *whole >= -max_whole_in_cell;
        cell = fits ? Cell(static_cast<double>(*whole)) : Cell(std::to_string(*whole));
      }
      if (const auto* text = std::get_if<std::string>(&cell)) {
        check(worksheet_write_string(sheet, row, place, workbook_text(*text).c_str(), text_));
        width = std::max(width, text->size());
      } else if (const auto* flag = std::get_if<bool>(&cell)) {
        check(worksheet_write_boolean(sheet, row, place, *flag ? 1 : 0, nullptr));
      } else if (const auto* number = std::get_if<double>(&cell); number != nullptr && std::isfinite(*number)) {
        lxw_format* share = *number != 0 && std::abs(*number) < 1e-5 ? small_ : percent_;
        check(worksheet_write_number(sheet, row, place, *number, column.style == Style::percent ? share : nullptr));
      }
    }
    check(
        worksheet_set_column(sheet, place, place, static_cast<double>(std::min<std::size_t>(width, 80) + 2), nullptr));
  }

  std::string folder_;
  std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_{nullptr, lxw_workbook_free};
  lxw_format* heading_ = nullptr;
  lxw_format* percent_ = nullptr;
  lxw_format* small_ = nullptr;
  lxw_format* text_ = nullptr;
};

}  // namespace

// libxlsxwriter 1.1.4 writes only to a file.
std::string to_xlsx(const Report& report) {
  std::error_code error;
  std::string folder = (std::filesystem::temp_directory_path(error) / "longrun-XXXXXX").string();
  if (error || mkdtemp(folder.data()) == nullptr) {
    throw SystemError("cannot make a temporary folder for the workbook; set TMPDIR to one that can be written");
  }
  const std::unique_ptr<std::string, void (*)(std::string*)> remover(&folder, [](std::string* path) {
    std::error_code ignored;
    std::filesystem::remove_all(*path, ignored);
  });
  const std::filesystem::path path = folder + "/report.xlsx";
  const CLocale locale;
  WorkbookWriter writer(path);
  for (const Table& table : report_sheets(report)) {
    writer.add(table);
  }
  writer.close();
  return read_file(path, SIZE_MAX);
}

}  // namespace longrun
