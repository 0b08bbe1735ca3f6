#pragma once

#include <optional>
#include <span>

#include "games/slot/machine.hpp"

namespace longrun::slot {

/// If the faces of a line match the pattern, the most wilds that can be read as standing in while one symbol stays
/// natural. A wild is a natural symbol only where the pattern names it.
std::optional<unsigned> match_pattern(const Pattern& pattern, const Mode& mode, std::span<const Symbol> faces);

}  // namespace longrun::slot
