#pragma once

#include <memory>

#include "games/craps/round_rules.hpp"
#include "games/play/narrator.hpp"

namespace longrun::craps {

std::unique_ptr<Narrator> make_narrator(const RoundRules& rules);

}  // namespace longrun::craps
