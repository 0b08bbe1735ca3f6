// The draws to a hold make the hands that contain its cards and none of the discards. Inclusion and exclusion gets
// those from sums over the hands that contain each subset of the deal.

#include "games/video_poker/video_poker_solver.hpp"

#include <algorithm>
#include <numeric>

#include "engine/support/lists.hpp"

namespace longrun::video_poker {
namespace {

using cards::suit_count;

constexpr CardSet all_clubs = 0x1'1111'1111'1111;

std::size_t held_by(unsigned hold) { return static_cast<std::size_t>(std::popcount(hold)); }

// Calls `visit(number, lesser)` for each set of this size, with the numbers of its subsets that lack one card.
template <std::size_t size, std::size_t left = size, class Visit>
void each_set(unsigned below, Visit visit, std::uint32_t number = 0, std::array<std::uint32_t, size> lesser = {}) {
  for (unsigned card = left - 1; card < below; ++card) {
    std::array<std::uint32_t, size> with = lesser;
    for (std::size_t lacking = 0; lacking < size; ++lacking) {
      with[lacking] += lacking + 1 == left ? 0 : choose[lacking + 1 < left ? left - 1 : left][card];
    }
    if constexpr (left == 1) {
      visit(number + card, with);
    } else {
      each_set<size, left - 1>(card, visit, number + choose[left][card], with);
    }
  }
}

// The number of each subset of a hand, among the sets of its size.
std::array<std::uint32_t, hold_count> subsets_of(const Hand& hand) {
  std::array<std::uint32_t, hold_count> numbers{};
  for (unsigned place = 0; place < hand_size; ++place) {
    for (unsigned hold = 1U << place; hold < 2U << place; ++hold) {
      numbers[hold] = numbers[hold - (1U << place)] + choose[held_by(hold)][hand[place].index];
    }
  }
  return numbers;
}

// This is how many deals differ from these cards only by suits, or 0 unless they are the one that stands for those.
std::uint8_t deals_alike(CardSet cards) {
  unsigned alike = 24;
  for (unsigned suit = 1, same = 1; suit < suit_count; ++suit) {
    const CardSet last = (cards >> (suit - 1)) & all_clubs;
    const CardSet next = (cards >> suit) & all_clubs;
    if (next > last) {
      return 0;
    }
    same = next == last ? same + 1 : 1;
    alike /= same;
  }
  return static_cast<std::uint8_t>(alike);
}

CardSet with_suits(CardSet cards, const std::array<unsigned, suit_count>& suits) {
  CardSet changed = cards & set_of(joker_card);
  for (unsigned suit = 0; suit < suit_count; ++suit) {
    changed |= ((cards >> suit) & all_clubs) << suits[suit];
  }
  return changed;
}

}  // namespace

Solution::Solution(const PayTable& table) : deck_size_(table.deck_size()), pay_sums_(zeros()) {
  pays_ = mapped(table.prizes, &Prize::pay);
  for (const auto& ways : choose) {
    draw_weight_ = std::lcm(draw_weight_, ways[deck_size_ - hand_size]);
  }
  for (std::size_t held = 0; held <= hand_size; ++held) {
    weight_by_held_[held] = draw_weight_ / choose[hand_size - held][deck_size_ - hand_size];
  }
  rank_hands(table);
  sum_pays();
  for (DealClass& deal : deals_) {
    // Of holds that are worth the same, this takes the last, which keeps the highest cards.
    const auto values = hold_values(hand_of(deal.cards));
    deal.hold = static_cast<std::uint8_t>(std::ranges::minmax_element(values).max - values.begin());
  }
  weigh_prizes();
}

Solution::BySet Solution::zeros() const {
  BySet sets;
  for (std::size_t size = 0; size < hand_size; ++size) {
    sets[size].resize(choose[size][deck_size_]);
  }
  return sets;
}

// A prize depends only on the ranks and on whether the cards that are not wild share a suit, so few hands are ranked.
void Solution::rank_hands(const PayTable& table) {
  constexpr std::uint8_t unknown = UINT8_MAX;
  std::vector<std::array<std::uint8_t, 2>> by_ranks(choose[hand_size][cards::rank_count + hand_size],
                                                    {unknown, unknown});
  CardSet naturals = 0;
  for (unsigned index = 0; index < deck_size_; ++index) {
    const cards::Card card{static_cast<std::uint8_t>(index)};
    naturals |= table.is_wild(card) ? 0 : set_of(card);
  }
  prizes_.resize(choose[hand_size][deck_size_]);
  CardSet cards = hold_count - 1;
  for (std::uint8_t& prize : prizes_) {
    const Hand hand = hand_of(cards);
    std::size_t ranks = 0;
    for (unsigned place = 0; place < hand_size; ++place) {
      ranks += choose[place + 1][hand[place].rank() - 2 + place];
    }
    const CardSet plain = cards & naturals;
    const bool is_suited = (plain & ~(all_clubs << (static_cast<unsigned>(std::countr_zero(plain)) % suit_count))) == 0;
    std::uint8_t& known = by_ranks[ranks][is_suited ? 1 : 0];
    prize = known = known == unknown ? static_cast<std::uint8_t>(table.prize_of(hand)) : known;
    if (const std::uint8_t alike = deals_alike(cards)) {
      deals_.push_back({.cards = cards, .alike = alike});
    }
    // This is the next larger mask with five bits.
    const CardSet carried = cards + set_of(hand[0]);
    cards = carried | ((cards ^ carried) >> (hand[0].index + 2U));
  }
}

void Solution::sum_pays() {
  // Each hand reaches a set through every card that it has besides.
  const auto sum_down = [&]<std::size_t size>(auto sum_of) {
    std::vector<std::int64_t>& sums = pay_sums_[size - 1];
    each_set<size>(deck_size_, [&](std::uint32_t number, const auto& lesser) {
      const std::int64_t sum = sum_of(number);
      for (const std::uint32_t subset : lesser) {
        sums[subset] += sum;
      }
    });
    std::ranges::for_each(sums, [](std::int64_t& sum) { sum /= std::int64_t{hand_size + 1 - size}; });
  };
  sum_down.operator()<5>([&](std::uint32_t number) { return pays_[prizes_[number]]; });
  sum_down.operator()<4>([&](std::uint32_t number) { return pay_sums_[4][number]; });
  sum_down.operator()<3>([&](std::uint32_t number) { return pay_sums_[3][number]; });
  sum_down.operator()<2>([&](std::uint32_t number) { return pay_sums_[2][number]; });
  sum_down.operator()<1>([&](std::uint32_t number) { return pay_sums_[1][number]; });
}

std::array<std::int64_t, hold_count> Solution::hold_values(const Hand& hand) const {
  const auto subsets = subsets_of(hand);
  std::array<std::int64_t, hold_count> values{};
  for (unsigned hold = 0; hold + 1 < hold_count; ++hold) {
    values[hold] = pay_sums_[held_by(hold)][subsets[hold]];
  }
  values.back() = pays_[prizes_[subsets.back()]];
  for (unsigned card = 1; card < hold_count; card *= 2) {
    for (unsigned hold = card; hold < hold_count; hold = (hold + 1) | card) {
      values[hold - card] -= values[hold];
    }
  }
  for (unsigned hold = 0; hold < hold_count; ++hold) {
    values[hold] *= weight_by_held_[held_by(hold)];
  }
  return values;
}

// This runs the same sums the other way: each hold puts weights on sets, and a hand gets those of all its subsets.
void Solution::weigh_prizes() {
  // A set reaches a hand in every order of the other cards, which these factors bring up to 5! for all.
  constexpr std::array<std::int64_t, hand_size + 1> factors{1, 5, 20, 60, 120, 120};
  BySet weights = zeros();
  std::vector<std::int64_t> totals(pays_.size());
  for (const DealClass& deal : deals_) {
    const auto subsets = subsets_of(hand_of(deal.cards));
    for (unsigned set = deal.hold; set < hold_count; set = (set + 1) | deal.hold) {
      const std::int64_t sign = held_by(set ^ deal.hold) % 2 == 0 ? 1 : -1;
      (set + 1 == hold_count ? totals[prizes_[subsets[set]]] : weights[held_by(set)][subsets[set]]) +=
          sign * deal.alike * weight_by_held_[held_by(deal.hold)] * factors[held_by(set)];
    }
  }
  const auto sum_up = [&]<std::size_t size>(auto total_of) {
    each_set<size>(deck_size_, [&](std::uint32_t number, const auto& lesser) {
      std::int64_t sum = 0;
      for (const std::uint32_t subset : lesser) {
        sum += weights[size - 1][subset];
      }
      *total_of(number) += sum;
    });
  };
  sum_up.operator()<1>([&](std::uint32_t number) { return &weights[1][number]; });
  sum_up.operator()<2>([&](std::uint32_t number) { return &weights[2][number]; });
  sum_up.operator()<3>([&](std::uint32_t number) { return &weights[3][number]; });
  sum_up.operator()<4>([&](std::uint32_t number) { return &weights[4][number]; });
  sum_up.operator()<5>([&](std::uint32_t number) { return &totals[prizes_[number]]; });
  prize_weights_ =
      mapped(totals, [&](std::int64_t total) { return static_cast<std::uint64_t>(total / factors.back()); });
}

std::vector<std::uint8_t> Solution::list_holds() const {
  std::vector<std::uint8_t> holds(prizes_.size());
  for (const DealClass& deal : deals_) {
    CardSet held = 0;
    const Hand hand = hand_of(deal.cards);
    for (unsigned place = 0; place < hand_size; ++place) {
      held |= CardSet{(deal.hold >> place) & 1U} << hand[place].index;
    }
    std::array<unsigned, suit_count> suits{0, 1, 2, 3};
    do {
      const CardSet cards = with_suits(deal.cards, suits);
      const CardSet kept = with_suits(held, suits);
      CardSet hold = 0;
      for (unsigned place = 0; const cards::Card card : hand_of(cards)) {
        hold |= ((kept >> card.index) & 1U) << place++;
      }
      holds[number_of(cards)] = static_cast<std::uint8_t>(hold);
    } while (std::ranges::next_permutation(suits).found);
  }
  return holds;
}

}  // namespace longrun::video_poker
