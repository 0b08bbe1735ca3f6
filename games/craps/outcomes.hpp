#pragma once

#include <string>
#include <vector>

#include "games/craps/craps_game.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::craps {

/// The outcomes lack their probabilities. Pays are not rounded to chips, and are shares of all the money first put up.
std::vector<Outcome> outcomes_of(const CrapsGame& game);

/// What the bet pays: "7 to 6".
std::string pay_in_words(const CrapsGame& game);

}  // namespace longrun::craps
