#pragma once

#include <cstddef>
#include <string>

#include "games/file/game_file.hpp"

namespace longrun::slot {

struct WindowSize {
  std::size_t reels = 0;
  /// This is the height of the tallest reel.
  std::size_t rows = 0;
};

/// The list of lines in a table that has a row for each line and a column for each reel. `path` is the table's path as
/// the game file writes it. Throws InputError.
FileValue lines_in_csv(const NamedText& file, const std::string& path, const WindowSize& window);

}  // namespace longrun::slot
