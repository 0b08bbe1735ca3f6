#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "games/slot/tune/reel_layout.hpp"

namespace longrun::slot::tune {

/// A stop that differs between two versions of a reel. A side that lacks it has no stop.
struct StopChange {
  std::optional<std::size_t> before;
  std::optional<std::size_t> after;
};

/// The fewest changes that turn one into the other. Weighted reels, and reels of one length, are compared stop by stop.
std::vector<StopChange> changed_stops(const Reel& before, const Reel& after);

/// It has no rows yet.
Table changed_stops_table();
/// Its rows for one reel, from 0, of the file's table at that key path.
std::vector<std::vector<Cell>> changed_stop_rows(const std::string& table, std::size_t reel, const Reel& before,
                                                 const Reel& after, const std::vector<std::string>& symbols);

}  // namespace longrun::slot::tune
