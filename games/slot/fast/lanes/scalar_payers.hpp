#pragma once

#include <memory>

#include "games/slot/fast/lanes/payers.hpp"

namespace longrun::slot::lanes {

/// These serve a processor that has no byte shuffles, where a vector would have only one lane.
std::unique_ptr<Payer> make_scalar_line_payer(const Layout& layout);
std::unique_ptr<Payer> make_scalar_ways_payer(const Layout& layout);

}  // namespace longrun::slot::lanes
