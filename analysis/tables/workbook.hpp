#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/support/text_file.hpp"

namespace longrun {

/// The spreadsheet's error that stands for a formula with no value, and what to say of such a cell. LibreOffice trusts
/// a formula's placeholder when it opens the file, and would save it as the value.
inline constexpr std::string_view uncalculated_cell = "#UNCALCULATED!";
inline constexpr std::string_view uncalculated_fault =
    "has a formula that has not been calculated; open the workbook, recalculate all of it (Ctrl+Alt+F9 in Excel, "
    "Ctrl+Shift+F9 in LibreOffice) and then save it";

/// The file that a path such as "game.xlsx#Reels" or "reels.csv#B2:F40" names. Any other path is its own.
std::filesystem::path file_of_table(const std::filesystem::path& path);

/// The sheet that the path names, as CSV in UTF-8 with a line for each row, or nothing if it names no workbook. A
/// workbook with one filled sheet in view needs no name. Throws InputError, also if the CSV would be over `max_bytes`.
/// Cells outside the path's range are left empty, so that the others keep their places for a TableReader.
std::optional<std::string> sheet_as_csv(const std::filesystem::path& path, std::size_t max_bytes);

/// The text of a sheet or of a text file, as UTF-8. `encoding` is for a text file. In a sheet with no range, a formula
/// with no value is left as `uncalculated_cell`, so that the caller's refusal can offer the tables that are whole.
FileText read_text_or_sheet(const std::filesystem::path& path, std::size_t max_bytes, const std::string& encoding);

}  // namespace longrun
