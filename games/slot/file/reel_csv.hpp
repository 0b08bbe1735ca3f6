#pragma once

#include <string>
#include <vector>

#include "games/slot/file/sheet.hpp"

namespace longrun::slot {

/// The reels of a CSV. `named` holds the symbols that the game file names: they tell stops from headers, and a cell
/// that differs from one only in case takes its spelling. Throws InputError where the file could be read two ways.
std::vector<SheetColumn> reels_in_csv(const NamedText& file, const std::vector<std::string>& named);

}  // namespace longrun::slot
