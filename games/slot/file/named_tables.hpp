#pragma once

#include <cstddef>

#include "games/file/game_file.hpp"

namespace longrun::slot {

struct WindowSize {
  std::size_t reels = 0;
  /// This is the height of the tallest reel.
  std::size_t rows = 0;
};

/// The file's keys, with the content of the table in place of each `pays` or `lines` that is the path of a CSV or of a
/// sheet. A value of such a table knows its cell there.
FileValue with_named_tables(const GameFile& file);

/// The window that a spin's rules are written for. Its lines, patterns or longest run show the number of reels, which
/// is 0 if they do not.
WindowSize window_in_rules(const FileValue& spin, const GameFile& file);

}  // namespace longrun::slot
