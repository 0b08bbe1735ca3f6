#include "games/cards/poker.hpp"

#include <algorithm>
#include <bit>

namespace longrun::cards {
namespace {

// Ranks, with repeats. Each mask has a bit for the ranks that come more often than its place.
struct RankCounts {
  std::array<unsigned, 7> over{};
  unsigned size = 0;

  void add(unsigned rank) {
    unsigned bit = 1U << rank;
    for (std::size_t times = 0; bit != 0; ++times) {
      const unsigned had = over[times] & bit;
      over[times] |= bit;
      bit = had;
    }
    ++size;
  }
};

unsigned top_rank(unsigned mask) { return static_cast<unsigned>(std::bit_width(mask >> 1U)); }

// This gives the top rank of the highest run of that length, or 0.
unsigned top_of_straight(unsigned mask, unsigned length) {
  unsigned tops = mask | ((mask >> ace) << 1U);
  for (unsigned step = 1; step < length; ++step) {
    tops &= tops << 1U;
  }
  return top_rank(tops);
}

// This appends the highest ranks of the mask to the digits.
unsigned with_kickers(unsigned digits, unsigned mask, unsigned count) {
  for (; count > 0; --count) {
    const unsigned rank = top_rank(mask);
    digits = (digits << 4U) | rank;
    mask &= ~(1U << rank);
  }
  return digits;
}

unsigned flush_digits(const RankCounts& suit, unsigned length) {
  unsigned digits = 0;
  for (unsigned left = suit.over[0]; length > 0; left &= ~(1U << top_rank(left))) {
    for (std::size_t times = 0; length > 0 && (suit.over[times] >> top_rank(left)) % 2 != 0; ++times, --length) {
      digits = (digits << 4U) | top_rank(left);
    }
  }
  return digits;
}

}  // namespace

PokerRank poker_rank(std::span<const Card> cards) {
  const unsigned length = cards.size() == 3 ? 3 : 5;
  RankCounts all;
  std::array<RankCounts, suit_count> suits{};
  for (const Card card : cards) {
    all.add(card.rank());
    suits[card.suit() - 1].add(card.rank());
  }
  const auto ranked = [&](PokerHand hand, unsigned digits) {
    constexpr std::array<std::uint32_t, 11> order_of_three{0, 1, 0, 4, 3, 2, 0, 0, 5, 0, 0};
    const auto kind = static_cast<std::uint32_t>(hand);
    while (digits < 1U << 16U) {
      digits <<= 4U;
    }
    return PokerRank{.value = ((length == 3 ? order_of_three[kind] : kind) << 20U) | digits, .hand = hand};
  };
  const auto without = [](unsigned mask, unsigned rank) { return mask & ~(1U << rank); };
  const RankCounts& suit = *std::ranges::max_element(suits, {}, &RankCounts::size);
  const bool is_flush = suit.size >= length;
  const unsigned any = all.over[0];
  if (all.over[4] != 0) {
    return ranked(PokerHand::five_of_a_kind, top_rank(all.over[4]));
  }
  if (const unsigned top = is_flush ? top_of_straight(suit.over[0], length) : 0) {
    return ranked(top == ace && length == 5 ? PokerHand::royal_flush : PokerHand::straight_flush, top);
  }
  if (const unsigned four = top_rank(all.over[3])) {
    return ranked(PokerHand::four_of_a_kind, with_kickers(four, without(any, four), 1));
  }
  const unsigned three = top_rank(all.over[2]);
  if (three != 0 && without(all.over[1], three) != 0) {
    return ranked(PokerHand::full_house, with_kickers(three, without(all.over[1], three), 1));
  }
  if (is_flush && (length == 5 || three == 0)) {
    return ranked(PokerHand::flush, flush_digits(suit, length));
  }
  if (const unsigned top = top_of_straight(any, length)) {
    return ranked(PokerHand::straight, top);
  }
  if (three != 0) {
    return ranked(PokerHand::three_of_a_kind, with_kickers(three, without(any, three), length - 3));
  }
  const unsigned pair = top_rank(all.over[1]);
  if (const unsigned other = top_rank(without(all.over[1], pair))) {
    return ranked(PokerHand::two_pair, with_kickers((pair << 4U) | other, without(without(any, pair), other), 1));
  }
  return pair != 0 ? ranked(PokerHand::pair, with_kickers(pair, without(any, pair), length - 2))
                   : ranked(PokerHand::high_card, with_kickers(0, any, length));
}

}  // namespace longrun::cards
