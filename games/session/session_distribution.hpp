#pragma once

#include <limits>
#include <set>
#include <stop_token>

#include "analysis/exact/sparse_chain.hpp"
#include "games/session/ending.hpp"
#include "games/session/machine_table.hpp"

namespace longrun {

struct SessionEnd {
  Ending ending = Ending::none;
  Money bankroll = 0;
  Exact probability;
};

/// What the rules leave possible. A computed chance cannot tell what never happens from what is very rare.
struct SessionReach {
  std::set<Ending> endings{Ending::goal, Ending::ruin, Ending::quit, Ending::out_of_rounds};
  /// Every final bankroll lies between these.
  Money least = 0;
  Money most = std::numeric_limits<Money>::max();
};

/// How a session ends, if it is never cut. The mean square of a total may be an upper bound.
struct SessionDistribution {
  /// Empty if it could not be solved, and then `note` says why.
  std::vector<SessionEnd> ends;
  /// On the errors of all the ends added up.
  double error_bound = 0;
  /// The chance that it goes on for ever. If it is not 0 there are no totals.
  double endless = 0;
  std::optional<ChainTotal> rounds;
  std::optional<ChainTotal> wagered;
  Survival survival;
  /// Where the ends are not known, these may be. A session that is not ruined then runs out of rounds.
  std::optional<Exact> ruin;
  std::optional<ChainTotal> final_bankroll;
  /// It is what each round costs, if it was solved as a flat stake.
  std::optional<Money> stake;
  SessionReach reach{};
  std::string note;

  [[nodiscard]] bool is_solved() const { return !ends.empty() || endless > 0; }
};

SessionDistribution solve_session(const BettingTable& table, const Strategy& strategy, const SessionTerms& terms,
                                  std::uint64_t max_states, const std::stop_token& stop);

/// What the strategy puts down on every round, if that is the same whatever happens.
std::optional<Money> find_flat_stake(const MachineTable& machine, const Strategy& strategy, const SessionTerms& terms);

/// Narrows a solved session's reach by how far such a stake can move the bankroll in `max_rounds`.
void limit_flat_reach(SessionReach& reach, const MachineTable& machine, Money stake, const SessionTerms& terms);

/// Solves a session with such a stake as a random walk. The machine's pays must be known, and the bankroll must cover
/// the stake.
SessionDistribution solve_flat_session(const MachineTable& machine, Money stake, const SessionTerms& terms,
                                       const std::stop_token& stop);

}  // namespace longrun
