#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/exact/features/hold_chances.hpp"
#include "games/slot/exact/spins/spin_solver.hpp"

namespace longrun::slot {

/// What one play of a feature gives on average by itself, without the features that it starts.
struct PlayMeans {
  std::optional<Exact> steps = Exact(0);
  std::optional<Exact> credits = Exact(0);
  /// How often it starts each other play.
  std::optional<std::map<AwardSize, Exact>> starts = std::map<AwardSize, Exact>();
  std::map<std::size_t, std::optional<Exact>> jackpots;
  PrizeWins prizes;
  /// The key is a `Prize::place`. It has every prize if `credits` is known.
  std::map<std::size_t, CombinationFigures> by_prize;
  std::optional<std::map<PayKey, CombinationFigures>> wins = std::map<PayKey, CombinationFigures>();
  /// Each spin wins this many more, if there is no `max_spins`. At 1 or more they never end on average.
  Fraction more_spins;
  /// This says why something is absent, as in "it can last too many spins".
  std::string obstacle;
};

PlayMeans play_means(const Machine& machine, const AwardSize& award, HoldSolver& holds, SpinSolver& spins);

/// The mode once for each expanding symbol that it may draw, with the chance of that symbol.
std::vector<std::pair<Mode, Fraction>> by_expanding_symbol(const Mode& mode);

/// The spins that these awards add to the feature.
std::uint64_t own_spins(const std::vector<AwardSize>& awards, std::size_t feature);

}  // namespace longrun::slot
