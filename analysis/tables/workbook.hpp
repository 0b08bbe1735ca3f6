#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "engine/support/text_file.hpp"

namespace longrun {

/// The file that a path such as "game.xlsx#Reels" or "reels.csv#B2:F40" names. Any other path is its own.
std::filesystem::path file_of_table(const std::filesystem::path& path);

/// The sheet that the path names, as CSV in UTF-8 with a line for each row, or nothing if it names no workbook. A
/// workbook with one filled sheet in view needs no name. Throws InputError, also if the CSV would be over `max_bytes`.
/// Cells outside the path's range are left empty, so that the others keep their places for a TableReader.
std::optional<std::string> sheet_as_csv(const std::filesystem::path& path, std::size_t max_bytes);

/// The text of a sheet or of a text file, as UTF-8. `encoding` is for a text file.
FileText read_text_or_sheet(const std::filesystem::path& path, std::size_t max_bytes, const std::string& encoding);

}  // namespace longrun
