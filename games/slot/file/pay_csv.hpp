#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "games/file/game_file.hpp"

namespace longrun::slot {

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
