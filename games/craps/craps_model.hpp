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

/// The variance and the distribution of a round's length are costly, and only a simulation needs them.
Model solve_bet(const CrapsGame& game, bool with_length_distribution);

/// The length of a shooter's hand, from the first come-out roll to the seven-out.
struct Hand {
  Metric mean_rolls;
  /// The chance of lasting some number of rolls or more.
  Table lengths;
};

Hand solve_hand(const HouseRules& rules);

}  // namespace longrun::craps
