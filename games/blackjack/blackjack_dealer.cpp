#include "games/blackjack/blackjack_dealer.hpp"

#include <algorithm>

namespace longrun::blackjack {

Dealer::Dealer(const House& house, unsigned up) : house_(house), up_(up) {
  std::vector<Step> steps(all_hands().size());
  const Hand& start = *empty_hand().with[up];
  steps[start.index].orders = 1;
  for (const Hand& hand : all_hands()) {
    const Step step = steps[hand.index];
    if (step.orders == 0 || hand.is_bust()) {
      continue;
    }
    if (!house.dealer_hits(hand)) {
      stands_.at(hand.is_two_card_21() ? 5 : hand.total - 17U).push_back(step);
      continue;
    }
    if (&hand != &start) {
      goes_on_.push_back(step);
    }
    for (unsigned card = ace; card <= ten; ++card) {
      Step& next = steps[hand.with[card]->index];
      next = {.from = static_cast<std::uint16_t>(goes_on_.size()),
              .copy = static_cast<std::uint8_t>((card * most_drawn) + count_of(hand.cards - start.cards, card)),
              .size = hand.size,
              .orders = next.orders + step.orders};
    }
  }
  chances_.resize(goes_on_.size() + 1);
}

const Dealer::Ends& Dealer::ends(Cards gone) {
  const auto [place, is_new] = places_.try_emplace(gone, static_cast<std::uint32_t>(known_.size()));
  return is_new ? known_.emplace_back(work_out(gone)) : known_[place->second];
}

Dealer::Ends Dealer::work_out(Cards gone) {
  double left = 0;
  for (unsigned card = ace; card <= ten; ++card) {
    const double count = house_.copies_of(card) - count_of(gone, card);
    for (unsigned drawn = 0; drawn * card < most_drawn; ++drawn) {
      copies_[(card * most_drawn) + drawn] = count - drawn;
    }
    left += count;
  }
  const auto chance_of = [&](const Step& step) { return chances_[step.from] * copies_[step.copy]; };
  std::array<double, most_drawn> one_in{};
  for (int drawn = 0; double& chance : one_in) {
    chance = 1 / std::max(1.0, left - drawn++);
  }
  double* next = chances_.data();
  *next = one_in[0];
  for (const Step& step : goes_on_) {
    *++next = chance_of(step) * one_in[step.size];
  }
  Ends ends{};
  for (std::size_t end = 0; end < ends.size(); ++end) {
    double sum = 0;
    for (const Step& step : stands_[end]) {
      sum += chance_of(step) * step.orders;
    }
    ends[end] = sum;
  }
  return ends;
}

}  // namespace longrun::blackjack
