#pragma once

#include <string>

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// The text that a slot's digest is taken of. It leaves out every name, and whatever is at its default.
std::string canonical_form(const Machine& machine);

}  // namespace longrun::slot
