#pragma once

#include "games/slot/machine/machine.hpp"
#include "longrun/games/catalogue.hpp"

namespace longrun::slot {

SlotLayout layout_of(const Machine& machine);

}  // namespace longrun::slot
