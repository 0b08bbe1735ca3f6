#pragma once

#include <functional>
#include <string>
#include <vector>

#include "games/slot/file/sheet.hpp"
#include "games/slot/file/window_size.hpp"

namespace longrun::slot {

/// What the rest of a game says of its reels.
struct ReelContext {
  /// The symbols that the game file names. They tell stops from headers, and a cell that differs from one only in case
  /// takes its spelling.
  std::vector<std::string> named;
  std::function<bool(std::string_view)> is_in_script;
  /// The window that the rules seem to be written for. It has 0 reels if they do not show how many.
  WindowSize window;
  bool asks_in_doubt = true;
};

/// The reels of a table. `path` is its path as the game file writes it. Throws InputError where the table could be read
/// two ways.
std::vector<SheetColumn> reels_in_csv(const NamedText& file, const std::string& path, const ReelContext& context);

}  // namespace longrun::slot
