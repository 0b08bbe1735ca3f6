#pragma once

// The rules of a round.

#include <algorithm>
#include <array>

#include "games/blackjack/chart.hpp"

namespace longrun::blackjack {

enum class Ending : std::uint8_t {
  blackjack,
  win,
  push,
  loss,
  surrender,
  double_win,
  double_push,
  double_loss,
  split_win,
  split_push,
  split_part_loss,
  split_loss,
  insured
};
inline constexpr std::array ending_names{"Blackjack",
                                         "Win",
                                         "Push",
                                         "Loss",
                                         "Surrender",
                                         "Double wins",
                                         "Double pushes",
                                         "Double loses",
                                         "Split wins",
                                         "Split breaks even",
                                         "Split loses part",
                                         "Split loses all",
                                         "Insurance wins"};

/// Whether anything comes back.
constexpr bool is_hit(Ending ending) {
  return ending != Ending::loss && ending != Ending::double_loss && ending != Ending::split_loss;
}

/// Amounts are counted in this many parts of the first bet.
constexpr int parts_of_bet(const House& house) { return 2 * static_cast<int>(house.blackjack_stake); }

struct Result {
  Ending ending = Ending::loss;
  int net = 0;
  /// All that was staked.
  int stake = 0;

  bool operator==(const Result&) const = default;
};

/// The player's hands, once they have been played.
struct Played {
  std::array<std::uint8_t, max_split_hands> totals{};
  std::array<bool, max_split_hands> doubled{};
  unsigned hands = 1;
  bool is_blackjack = false;
  bool surrendered = false;
  bool insured = false;

  [[nodiscard]] bool needs_dealer() const {
    return !is_blackjack && !surrendered &&
           std::any_of(totals.begin(), totals.begin() + hands, [](unsigned total) { return total <= 21; });
  }
};

/// It is 1, 0 or -1.
inline int result_against(unsigned total, const Hand& dealer) {
  if (total > 21 || dealer.is_two_card_21()) {
    return -1;
  }
  return dealer.is_bust() ? 1 : std::clamp(static_cast<int>(total) - dealer.total, -1, 1);
}

Result settle(const House& house, const Played& played, const Hand& dealer);

inline constexpr unsigned max_round_cards = 22 * (max_split_hands + 1);

/// Where a card goes, if not to one of the player's hands, which are numbered from 0.
inline constexpr unsigned to_dealer = max_split_hands;
inline constexpr unsigned to_hole = to_dealer + 1;

/// No round can stake this many half bets after its first.
inline constexpr unsigned ample_halves = 4 * max_split_hands;

constexpr unsigned halves_staked(Play play) { return play == Play::double_down || play == Play::split ? 2 : 0; }

/// Split aces get one card, and a player cannot stake what is not there.
inline Plays plays_on_offer(const House& house, const Hand& hand, unsigned hands, bool starts_with_ace,
                            unsigned spare_halves) {
  Plays allowed = allowed_plays(house, hand, hands);
  if (hands > 1 && starts_with_ace) {
    allowed &= Plays{only(Play::stand) | only(Play::split)};
  }
  if (spare_halves < 2) {
    allowed &= static_cast<Plays>(~(only(Play::double_down) | only(Play::split)));
  }
  return allowed;
}

/// `seat` deals with `deal(where)`, and makes the player's choices with `insures()` and
/// `choose(number, hand, up, allowed, was_split)`. Insurance, doubles and splits are offered while the player has
/// `spare_halves` of the bet left to pay for them.
template <class Seat>
Result play_round(const House& house, Seat& seat, unsigned spare_halves = ample_halves) {
  const Hand& empty = empty_hand();
  const Hand& first = *empty.with[seat.deal(0)];
  const unsigned up = seat.deal(to_dealer);
  const Hand* hand = first.with[seat.deal(0)];
  const Hand* dealer = empty.with[up]->with[seat.deal(to_hole)];
  Played played{.is_blackjack = hand->is_two_card_21(), .insured = up == ace && spare_halves > 0 && seat.insures()};
  spare_halves -= played.insured ? 1U : 0U;
  if (played.is_blackjack || (house.dealer_peeks && dealer->is_two_card_21())) {
    return settle(house, played, *dealer);
  }
  for (unsigned number = 0; number < played.hands; ++number, hand = &first) {
    for (Play play = Play::hit; play == Play::hit || play == Play::split;) {
      hand = hand->size == 1 ? hand->with[seat.deal(number)] : hand;
      const Plays allowed = plays_on_offer(house, *hand, played.hands, first.is_soft, spare_halves);
      play = allowed == only(Play::stand) ? Play::stand : seat.choose(number, *hand, up, allowed, played.hands > 1);
      spare_halves -= halves_staked(play);
      if (play == Play::split) {
        ++played.hands;
        hand = &first;
      } else if (play == Play::hit || play == Play::double_down) {
        hand = hand->with[seat.deal(number)];
      }
      played.doubled[number] = play == Play::double_down;
      played.surrendered = play == Play::surrender;
    }
    played.totals[number] = hand->total;
  }
  while (played.needs_dealer() && house.dealer_hits(*dealer)) {
    dealer = dealer->with[seat.deal(to_dealer)];
  }
  return settle(house, played, *dealer);
}

}  // namespace longrun::blackjack
