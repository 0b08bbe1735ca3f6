#pragma once

#include <algorithm>

#include "games/session/player.hpp"
#include "games/session/session_tally.hpp"

namespace longrun {

/// Plays one session on the turns of `source`. After each, it calls `listen(before, turn, after)`, which may change
/// `after`. The simulation and the narration share it, so they cannot differ.
template <class Source, class Listener>
void play_session(Player& player, Source& source, PlayedSession& session, Listener listen) {
  constexpr std::size_t max_bytes_remembered = std::size_t{48} << 20U;
  constexpr std::uint64_t rounds_between_checks = 1024;
  const SessionTerms& terms = player.terms();
  const std::uint64_t last_round = terms.max_rounds.value_or(0);
  std::uint64_t shooters_left = terms.max_shooters.value_or(0);
  PlayerState player_state = player.start();
  Money wealth = player_state.bankroll + player_state.on_table;
  Money peak = terms.bankroll;
  Money wagered = 0;
  Money drawdown = 0;
  std::uint64_t round = 0;
  session.wealth.clear();
  while (player_state.ending == Ending::none) {
    const std::uint64_t waypoint =
        session.wealth.size() < waypoint_count ? waypoint_round(session.wealth.size()) : UINT64_MAX;
    const std::uint64_t pause =
        std::min({waypoint, round + rounds_between_checks, terms.max_rounds ? UINT64_MAX : session_round_limit});
    while (round < pause && player_state.ending == Ending::none) {
      const PlayerState before = player_state;
      const TurnResult turn = source.next(before.on_table);
      const bool is_last_shooter = shooters_left > 0 && player.passes_dice(before, turn) && --shooters_left == 0;
      const bool is_last = ++round == last_round || is_last_shooter;
      player_state = player.step(before, turn, is_last);
      wealth = player_state.bankroll + player_state.on_table;
      wagered += player_state.wagered;
      peak = std::max(peak, wealth);
      drawdown = std::max(drawdown, peak - wealth);
      if (wealth > session_money_limit || wagered > 1000 * session_money_limit) [[unlikely]] {
        player_state.ending = Ending::cut;
      }
      listen(before, turn, player_state);
    }
    if (round == waypoint) {
      session.wealth.push_back(wealth);
    }
    // A session in which no money can move any more need not be played to its limit.
    if (!terms.max_rounds && player_state.ending == Ending::none &&
        (round == session_round_limit ||
         (round >= rounds_between_checks && shooters_left == 0 && player.is_stuck(player_state)))) {
      player_state.ending = Ending::cut;
      round = session_round_limit;
    }
    if (player.bytes() > max_bytes_remembered) {
      player.forget_all_but(player_state);
    }
  }
  session = {.ending = player_state.ending,
             .final_bankroll = wealth,
             .rounds = round,
             .wagered = wagered,
             .drawdown = drawdown,
             .wealth = std::move(session.wealth)};
}

}  // namespace longrun
