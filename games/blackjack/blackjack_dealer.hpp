#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "games/blackjack/house.hpp"

namespace longrun::blackjack {

/// How the dealer's hand ends from one up card, whatever cards have left the shoe.
class Dealer {
 public:
  /// The chances of standing on 17 to 21, and then of a blackjack. The rest is a bust.
  using Ends = std::array<double, 6>;

  Dealer(const House& house, unsigned up);

  [[nodiscard]] const House& house() const { return house_; }
  [[nodiscard]] unsigned up() const { return up_; }

  /// `gone` includes the up card. Results are kept, since many hands leave the same shoe.
  const Ends& ends(Cards gone);

 private:
  static constexpr unsigned most_drawn = 16;

  // Every order of the same cards is as likely as any other, so a hand is reached from just one that has a card less.
  struct Step {
    std::uint16_t from = 0;
    // It is the card times `most_drawn`, plus how many of that card the dealer has drawn before.
    std::uint8_t copy = 0;
    std::uint8_t size = 0;
    // In how many orders the dealer can draw the hand.
    double orders = 0;
  };
  struct Mix {
    std::size_t operator()(Cards cards) const { return (cards ^ (cards >> 29U)) * 0x9e3779b97f4a7c15 >> 32U; }
  };

  Ends work_out(Cards gone);

  House house_;
  unsigned up_;
  // The hands that the dealer draws to, after the up card alone, and those that stand, by their place in `Ends`.
  std::vector<Step> goes_on_;
  std::array<std::vector<Step>, 6> stands_;
  // The chance of one order of each hand that goes on, and then of any one card of the shoe.
  std::vector<double> chances_;
  // How many of a card are left, by `Step::copy`.
  std::array<double, std::size_t{ten + 1} * most_drawn> copies_{};
  tsl::robin_map<Cards, std::uint32_t, Mix> places_;
  std::deque<Ends> known_;
};

}  // namespace longrun::blackjack
