#pragma once

#include <optional>
#include <string>

#include "games/script/game/script_game.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::script {

struct SolvedScript {
  Model model;
  /// How often a round calls `play`, on average.
  double mean_calls = 0;
};

/// In fractions if that is quick enough, and otherwise with bounds on the errors. Nothing if neither is.
std::optional<SolvedScript> solve_recorded(const RecordedGame& game);

/// The chance of each of the game's ends, if their fractions are short enough.
std::optional<std::vector<Fraction>> chances_of_ends(const RecordedGame& game);
/// The model of a game with these ends. If their chances are not exact, `error` bounds all their errors added up.
Model model_with_chances(const std::vector<RoundEnd>& ends, const std::vector<Fraction>& chances,
                         std::optional<double> error = std::nullopt);

/// The model of an `InterpretedGame`. `obstacle` says why it is not solved, as a clause about "it".
Model unsolved_model(const ScriptBet& bet, const std::string& obstacle);

/// The name of an outcome that the script leaves without one, such as "Pays 1.95".
std::string pay_in_words(const Pay& pay);
/// All that a round with these extra stakes has staked, such as "1.5".
std::string stake_in_words(std::uint64_t raised);

}  // namespace longrun::script
