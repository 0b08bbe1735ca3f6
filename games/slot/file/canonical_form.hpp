#pragma once

#include <string>

#include "games/slot/machine.hpp"

namespace longrun::slot {

/// The text that a slot's digest is taken of. Saved runs depend on it, so it never changes for a game that can be
/// written today: a new rule adds a line, and only where it is not at its default.
std::string canonical_form(const Machine& machine);

}  // namespace longrun::slot
