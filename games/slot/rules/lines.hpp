#pragma once

#include <span>

#include "games/slot/rules/combination.hpp"

namespace longrun::slot {

/// The best run from the left of these faces.
Combination best_run(const Mode& mode, std::span<const Symbol> faces);

/// What a line pays: the best of its runs and patterns. A tie goes to a run, then to the one listed first.
Combination line_win(const Machine& machine, const Mode& mode, std::span<const Symbol> faces);

}  // namespace longrun::slot
