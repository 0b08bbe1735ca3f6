#include "games/roulette/rules.hpp"

#include <algorithm>

namespace longrun::roulette {

bool Rules::is_even_money(const Bet& bet) const { return board.spots()[bet.pieces.front().spot].odds == 1; }

bool Rules::can_imprison(const Bet& bet) const { return even_money == EvenMoney::prison && is_even_money(bet); }

Fate Rules::fate(const Bet& bet, std::size_t bin, bool in_prison) const {
  Fate win{.kind = Fate::Kind::won};
  for (const auto& [spot, chips] : bet.pieces) {
    if (std::ranges::binary_search(board.spots_won_by(bin), spot)) {
      win.chips_kept += chips;
      win.chips_won += chips * board.spots()[spot].odds;
    }
  }
  if (win.chips_kept > 0) {
    return in_prison ? Fate{.kind = Fate::Kind::freed, .chips_kept = win.chips_kept} : win;
  }
  if (!is_zero(bin) || !is_even_money(bet) || even_money == EvenMoney::lose ||
      (in_prison && prison_zero == PrisonZero::loses)) {
    return {.kind = Fate::Kind::lost};
  }
  return {.kind = even_money == EvenMoney::partage ? Fate::Kind::halved : Fate::Kind::imprisoned};
}

}  // namespace longrun::roulette
