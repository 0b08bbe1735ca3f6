#pragma once

#include <algorithm>

#include "games/session/player.hpp"
#include "games/session/session_tally.hpp"

namespace longrun {

inline bool is_past_money_limit(Money wealth, Money wagered) {
  return wealth > session_money_limit || wagered > 1000 * session_money_limit;
}

/// Plays one session on the turns of `source`. After each, it calls `listen(before, turn, after)`, which may change
/// `after`. The simulation and the narration share it, so they cannot differ.
template <class Source, class Listener>
void play_session(Player& player, Source& source, PlayedSession& session, Listener listen) {
  constexpr std::size_t max_bytes_remembered = std::size_t{48} << 20U;
  constexpr std::uint64_t rounds_between_checks = 1024;
  const SessionTerms& terms = player.terms();
  const std::uint64_t last_round = terms.max_rounds.value_or(0);
  const std::uint64_t round_limit = terms.max_rounds ? UINT64_MAX : session_round_limit;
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
    const std::uint64_t pause = std::min({waypoint, round + rounds_between_checks, round_limit});
    // g++ keeps these structs in registers only if they are not const and no call is given their addresses.
    PlayerState now = player_state;
    while (round < pause && now.ending == Ending::none) {
      PlayerState before = now;
      TurnResult turn = source.next(before.on_table, before.bankroll);
      const bool passes_dice = shooters_left > 0 && player.passes_dice(before, turn);
      shooters_left -= static_cast<std::uint64_t>(passes_dice);
      ++round;
      const bool is_last = round == last_round || (passes_dice && shooters_left == 0);
      now = player.step(before, turn, is_last);
      wealth = now.bankroll + now.on_table;
      wagered += now.wagered;
      peak = std::max(peak, wealth);
      drawdown = std::max(drawdown, peak - wealth);
      if (is_past_money_limit(wealth, wagered)) [[unlikely]] {
        now.ending = Ending::cut;
      }
      listen(before, turn, now);
    }
    player_state = now;
    if (round == waypoint) {
      session.wealth.push_back(wealth);
    }
    // A session in which no money can move any more need not be played to its limit.
    const bool may_be_stuck = !terms.max_rounds && round >= rounds_between_checks && shooters_left == 0;
    if (player_state.ending == Ending::none &&
        (round == round_limit || (may_be_stuck && player.is_stuck(player_state)))) {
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
