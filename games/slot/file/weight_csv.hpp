#pragma once

#include <cstdint>
#include <vector>

#include "games/file/game_file.hpp"
#include "games/slot/model/strip.hpp"

namespace longrun::slot {

/// The weights of a CSV, for each reel. The strips' shape tells a header of numbers, or stop numbers, from weights;
/// the caller checks that the result has that shape.
std::vector<std::vector<std::uint32_t>> weights_in_csv(const NamedText& file, const std::vector<Strip>& strips);

}  // namespace longrun::slot
