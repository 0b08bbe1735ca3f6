#include "games/roulette/rules.hpp"

#include <algorithm>

namespace longrun::roulette {

bool Rules::is_even_money(const Bet& bet) const { return board.spots()[bet.pieces.front().spot].odds == 1; }

bool Rules::can_imprison(const Bet& bet) const { return even_money == EvenMoney::prison && is_even_money(bet); }

SpinEffect Rules::effect(const Bet& bet, std::size_t bin, bool in_prison) const {
  SpinEffect win{.kind = SpinEffect::Kind::won};
  for (const auto& [spot, chips] : bet.pieces) {
    if (std::ranges::binary_search(board.spots_won_by(bin), spot)) {
      win.chips_kept += chips;
      win.chips_won += chips * board.spots()[spot].odds;
    }
  }
  if (win.chips_kept > 0) {
    return in_prison ? SpinEffect{.kind = SpinEffect::Kind::freed, .chips_kept = win.chips_kept} : win;
  }
  if (!is_zero(bin) || !is_even_money(bet) || even_money == EvenMoney::lose ||
      (in_prison && prison_zero == PrisonZero::loses)) {
    return {.kind = SpinEffect::Kind::lost};
  }
  return {.kind = even_money == EvenMoney::partage ? SpinEffect::Kind::halved : SpinEffect::Kind::imprisoned};
}

}  // namespace longrun::roulette
