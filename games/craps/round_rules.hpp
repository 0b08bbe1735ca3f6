#pragma once

#include <vector>

#include "games/craps/bet_rules.hpp"

namespace longrun::craps {

struct RoundState {
  /// False while the player waits until the bet can be made. Those throws are not part of the round.
  bool made = true;
  /// The table's point, if the bet follows it.
  unsigned point = come_out;
  std::uint16_t progress = 0;

  auto operator<=>(const RoundState&) const = default;
};

/// One bet, made at a fresh table as soon as it can be, and played until it is settled.
struct RoundRules {
  HouseRules house;
  Bet bet;

  [[nodiscard]] RoundState start() const;
  /// Moves `state` on by a throw.
  ThrowEffect advance(RoundState& state, Throw dice) const;
};

/// Every state that a round can reach, and what each throw does there. State 0 is the start.
struct RoundGraph {
  struct Edge {
    /// A state, or an outcome if `ends`.
    std::size_t target = 0;
    bool ends = false;
  };
  struct End {
    Ending ending;
    Rate gain;
    /// A bit for each total that can bring it about.
    unsigned totals = 0;
  };

  explicit RoundGraph(const RoundRules& rules);

  [[nodiscard]] std::size_t outcome_of(const Ending& ending) const;

  std::vector<RoundState> states;
  /// By state, then by throw.
  std::vector<std::array<Edge, throws.size()>> edges;
  /// By outcome.
  std::vector<End> ends;
};

}  // namespace longrun::craps
