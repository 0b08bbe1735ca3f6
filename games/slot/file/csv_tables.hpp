#pragma once

// The four tables that a slot may keep in a CSV or a sheet: its reels, their weights, its lines and its pays.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "games/file/game_file.hpp"
#include "games/slot/file/named_tables.hpp"
#include "games/slot/file/sheet_cells.hpp"
#include "games/slot/model/strip.hpp"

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

/// The weights of a CSV, in `weight_parts` and in the shape of the strips. That shape tells a header of numbers, or
/// stop numbers, from weights. Throws InputError where the file does not fit it or could be read two ways.
std::vector<std::vector<std::uint64_t>> weights_in_csv(const NamedText& file, const std::string& path,
                                                       const std::vector<Strip>& strips,
                                                       const std::vector<std::string>& symbol_names);

/// The list of lines in a table that has a row for each line and a column for each reel. `path` is the table's path as
/// the game file writes it. Throws InputError.
FileValue lines_in_csv(const NamedText& file, const std::string& path, const WindowSize& window);

/// A symbol that the game file makes a scatter.
struct ScatterInRules {
  std::string symbol;
  /// Its pays in the game file, or null.
  const FileValue* pays = nullptr;
  bool is_wild = false;
};

/// What the rest of a game says of its pay table.
struct PayContext {
  /// It says whether a cell or a list of the reels has this name.
  std::function<bool(std::string_view)> is_on_reels;
  /// With no list, a scatter's row is read as any other.
  std::optional<std::vector<ScatterInRules>> scatters;
  Fraction bet = 1;
  /// It says whether a pay that is called a multiplier is one of a credit: the bet on a line, or the whole bet.
  bool multiplies_credits = true;
  /// From this count up, a row pays for symbols anywhere in the window, as a scatter does.
  std::function<std::uint64_t()> least_count_anywhere;
  bool asks_in_doubt = true;
};

/// The `pays` of a table that has a row for each symbol or a row for each pay. `path` is the table's path as the game
/// file writes it. A value of the result knows its cell in the table. Throws InputError.
FileValue pays_in_csv(const NamedText& file, const std::string& path, const PayContext& context);

}  // namespace longrun::slot
