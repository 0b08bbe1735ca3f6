#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace longrun {

/// The file that a path such as "game.xlsx#Reels" names. Any other path is its own.
std::filesystem::path file_of_table(const std::filesystem::path& path);

/// The sheet that the path names, as CSV in UTF-8 with a line for each row, or nothing if it names no workbook. A
/// workbook with one sheet in view needs no name. Throws InputError, also if the CSV would be over `max_bytes`.
std::optional<std::string> sheet_as_csv(const std::filesystem::path& path, std::size_t max_bytes);

/// The text of a sheet or of a text file, as UTF-8. `encoding` is for a text file.
std::string read_text_or_sheet(const std::filesystem::path& path, std::size_t max_bytes, const std::string& encoding);

}  // namespace longrun
