#include "games/video_poker/pay_table.hpp"

#include <algorithm>
#include <bit>

namespace longrun::video_poker {
namespace {

// What a hand can be made into. A wild card may stand for any card, even one that the hand holds.
class Makings {
 public:
  Makings(const PayTable& table, const Hand& hand) {
    for (const cards::Card card : hand) {
      if (table.is_wild(card)) {
        ++wilds_;
      } else {
        ++counts_.at(card.rank());
        ranks_ |= 1U << card.rank();
        suits_ |= 1U << card.suit();
      }
    }
  }

  [[nodiscard]] bool qualify_for(const Prize& prize) const {
    switch (prize.kind) {
      case HandKind::royal_flush:
        return wilds_ == 0 && is_flush() && fits_run(10);
      case HandKind::four_deuces:
        return wilds_ == 4;
      case HandKind::wild_royal_flush:
        return is_flush() && fits_run(10);
      case HandKind::five_of_a_kind:
        return has_any(prize.ranks, [&](unsigned rank) { return counts_.at(rank) + wilds_ == 5; });
      case HandKind::straight_flush:
        return is_flush() && is_straight();
      case HandKind::four_of_a_kind:
        return has_any(prize.ranks, [&](unsigned rank) {
          const unsigned kicker = ranks_ & ~(1U << rank);
          return counts_.at(rank) + wilds_ >= 4 && (kicker == 0 || (kicker & prize.kickers) != 0);
        });
      case HandKind::full_house:
        return std::popcount(ranks_) <= 2 && std::ranges::max(counts_) <= 3;
      case HandKind::flush:
        return is_flush();
      case HandKind::straight:
        return is_straight();
      case HandKind::three_of_a_kind:
        return std::ranges::max(counts_) + wilds_ >= 3;
      case HandKind::two_pair:
        return static_cast<unsigned>(std::ranges::count_if(counts_, [](unsigned n) { return n >= 2; })) + wilds_ >= 2;
      case HandKind::pair:
        return has_any(prize.ranks, [&](unsigned rank) { return counts_.at(rank) + wilds_ >= 2; });
      case HandKind::nothing:
        break;
    }
    return true;
  }

 private:
  template <class Test>
  static bool has_any(unsigned ranks, Test test) {
    for (; ranks != 0; ranks &= ranks - 1) {
      if (test(static_cast<unsigned>(std::countr_zero(ranks)))) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool is_flush() const { return std::has_single_bit(suits_); }

  // The lowest run starts at 1, which is the ace.
  [[nodiscard]] bool fits_run(unsigned lowest) const {
    const unsigned run = (31U << lowest) | (lowest == 1 ? 1U << cards::ace : 0);
    return static_cast<unsigned>(std::popcount(ranks_ & run)) + wilds_ == hand_size;
  }
  [[nodiscard]] bool is_straight() const {
    return has_any(0x7fe, [&](unsigned lowest) { return fits_run(lowest); });
  }

  std::array<unsigned, cards::ace + 1> counts_{};
  unsigned ranks_ = 0;
  unsigned suits_ = 0;
  unsigned wilds_ = 0;
};

}  // namespace

std::size_t PayTable::prize_of(const Hand& hand) const {
  const Makings makings(*this, hand);
  return static_cast<std::size_t>(
      std::ranges::find_if(prizes, [&](const Prize& prize) { return makings.qualify_for(prize); }) - prizes.begin());
}

}  // namespace longrun::video_poker
