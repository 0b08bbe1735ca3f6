#pragma once

#include <map>
#include <optional>

#include "games/slot/model/credits.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// The chance of each win of a round, after the cap.
struct WinList {
  /// It is empty if they are not known, or were not asked for.
  std::map<Credits, Exact> chances;
  /// The last entry, if it also holds every larger win.
  std::optional<Credits> pooled_from;
  /// A win that is no likelier than this cannot be told from a rounding error, and is left out.
  double unlisted_chance = 0;
};

}  // namespace longrun::slot
