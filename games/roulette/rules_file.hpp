#pragma once

#include <string>

#include "games/file/game_file.hpp"
#include "games/roulette/rules.hpp"

namespace longrun::roulette {

Rules read_rules(const GameFile& file);

/// For the digest. It leaves out whatever is at its default.
std::string canonical_form(const Rules& rules);

}  // namespace longrun::roulette
