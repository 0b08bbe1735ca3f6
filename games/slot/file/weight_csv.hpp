#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "games/file/game_file.hpp"
#include "games/slot/model/strip.hpp"

namespace longrun::slot {

/// The weights of a CSV, in `weight_parts` and in the shape of the strips. That shape tells a header of numbers, or
/// stop numbers, from weights. Throws InputError where the file does not fit it or could be read two ways.
std::vector<std::vector<std::uint64_t>> weights_in_csv(const NamedText& file, const std::string& path,
                                                       const std::vector<Strip>& strips,
                                                       const std::vector<std::string>& symbol_names);

}  // namespace longrun::slot
