#pragma once

#include <string>

#include "games/file/game_file.hpp"
#include "games/slot/file/window_size.hpp"

namespace longrun::slot {

/// The list of lines in a table that has a row for each line and a column for each reel. `path` is the table's path as
/// the game file writes it. Throws InputError.
FileValue lines_in_csv(const NamedText& file, const std::string& path, const WindowSize& window);

}  // namespace longrun::slot
