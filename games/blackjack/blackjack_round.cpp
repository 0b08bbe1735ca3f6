#include "games/blackjack/blackjack_round.hpp"

namespace longrun::blackjack {
namespace {

Result settle_hands(const House& house, const Played& played, const Hand& dealer) {
  const int bet = parts_of_bet(house);
  if (played.is_blackjack) {
    return dealer.is_two_card_21() ? Result{Ending::push, 0, bet}
                                   : Result{Ending::blackjack, 2 * static_cast<int>(house.blackjack_win), bet};
  }
  if (played.surrendered && !dealer.is_two_card_21()) {
    return {Ending::surrender, -bet / 2, bet};
  }
  Result result;
  for (unsigned number = 0; number < played.hands; ++number) {
    const int stake = played.doubled[number] ? 2 * bet : bet;
    result.stake += stake;
    result.net += stake * result_against(played.totals[number], dealer);
  }
  // Each kind of hand has its endings in the order win, push and loss.
  const Ending won_unsplit = played.doubled[0] ? Ending::double_win : Ending::win;
  const Ending won = played.hands > 1 ? Ending::split_win : won_unsplit;
  const bool loses_all = played.hands > 1 && result.net == -result.stake;
  result.ending =
      loses_all ? Ending::split_loss
                : static_cast<Ending>(static_cast<int>(won) + (result.net <= 0 ? 1 : 0) + (result.net < 0 ? 1 : 0));
  return result;
}

}  // namespace

Result settle(const House& house, const Played& played, const Hand& dealer) {
  Result result = settle_hands(house, played, dealer);
  if (played.insured) {
    const int half = parts_of_bet(house) / 2;
    result.stake += half;
    result.net += dealer.is_two_card_21() ? 2 * half : -half;
    result.ending = dealer.is_two_card_21() ? Ending::insured : result.ending;
  }
  return result;
}

}  // namespace longrun::blackjack
