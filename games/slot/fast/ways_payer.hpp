#pragma once

#include <memory>

#include "games/slot/fast/payer.hpp"

namespace longrun::slot {

/// Pays each symbol's longest run from the left, times its ways.
std::unique_ptr<Payer> make_ways_payer(const ClassicMode& mode);

}  // namespace longrun::slot
