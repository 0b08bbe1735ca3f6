#pragma once

#include "longrun/games/tune.hpp"

namespace longrun::slot::tune {

/// Reels with each symbol's stops together, from a CSV with a row for each symbol and a column for each reel. Throws
/// InputError, naming the line.
GameValue reels_of_counts(const LabelledText& file, const std::vector<std::string>& names_in_rules);

}  // namespace longrun::slot::tune
