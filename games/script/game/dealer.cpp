#include "games/script/game/dealer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "games/cards/poker.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

using cards::Card;

// A hand's cards of each suit, with four bits to count each rank.
using SuitCounts = std::array<std::uint64_t, cards::suit_count>;

std::uint64_t one_of_rank(Card card) { return std::uint64_t{1} << (4 * (card.rank() - 2)); }

// Every hand of one pack, from the worst up.
struct RankedHands {
  struct Entry {
    std::uint32_t value = 0;
    std::array<Card, 5> cards{};
  };

  explicit RankedHands(unsigned count) {
    add({}, 0, count);
    std::ranges::stable_sort(hands, {}, &Entry::value);
    std::ranges::fill(holding, std::vector<std::uint64_t>((hands.size() / 64) + 1));
    for (std::size_t place = 0; place < hands.size(); ++place) {
      for (const Card card : std::span(hands[place].cards).first(count)) {
        holding[card.index][place / 64] |= std::uint64_t{1} << (place % 64);
      }
    }
  }

  void add(Entry entry, unsigned size, unsigned count) {
    if (size == count) {
      entry.value = cards::poker_rank(std::span(entry.cards).first(count)).value;
      hands.push_back(entry);
      return;
    }
    for (std::uint8_t index = size > 0 ? entry.cards[size - 1].index : cards::deck_size; index-- > 0;) {
      entry.cards[size] = {index};
      add(entry, size + 1, count);
    }
  }

  static const RankedHands& of(unsigned count) {
    if (count == 3) {
      static const RankedHands three(3);
      return three;
    }
    static const RankedHands five(5);
    return five;
  }

  std::vector<Entry> hands;
  // For each card, a bit for each hand that holds it.
  std::array<std::vector<std::uint64_t>, cards::deck_size> holding;
};

// The set bits before a place.
std::uint32_t bits_before(const std::vector<std::uint64_t>& bits, std::size_t place) {
  int count = std::popcount(bits[place / 64] & ((std::uint64_t{1} << (place % 64)) - 1));
  for (const std::uint64_t word : std::span(bits).first(place / 64)) {
    count += std::popcount(word);
  }
  return static_cast<std::uint32_t>(count);
}

}  // namespace

// Of the hands that differ only by suits of one class, it lists that whose counts rise from suit to suit.
class Dealer::HandLister {
 public:
  explicit HandLister(Listing& listing) : listing_(listing) {}

  // It lists none if they are too many.
  void list(unsigned cards_left) {
    constexpr unsigned max_count = 15;
    constexpr double max_hands = 4e6;
    const auto kinds =
        static_cast<double>(cards::deck_size - static_cast<unsigned>(std::ranges::count(listing_.deck, 0)));
    double ways = 1;
    double hands = 1;
    for (unsigned card = 0; card < listing_.count; ++card) {
      ways *= (cards_left - card) / (card + 1.0);
      hands *= (kinds + card) / (card + 1);
    }
    listing_.cards.clear();
    listing_.sums.clear();
    if (listing_.count > max_count || ways > UINT32_MAX || std::min(ways, hands) > max_hands) {
      return;
    }
    add_from(cards::deck_size, 1);
  }

 private:
  void add_from(std::uint8_t end, std::uint64_t ways) {
    if (hand_.size() == listing_.count) {
      keep(ways);
      return;
    }
    for (std::uint8_t index = end; index-- > 0;) {
      const Card card{index};
      const std::size_t before = hand_.size();
      std::uint64_t with_copies = ways;
      unsigned copies = 0;
      while (copies < listing_.deck[index] && hand_.size() < listing_.count) {
        with_copies = with_copies * (listing_.deck[index] - copies) / (copies + 1);
        ++copies;
        hand_.push_back(card);
        counts_[card.suit() - 1] += one_of_rank(card);
        add_from(index, with_copies);
      }
      counts_[card.suit() - 1] -= copies * one_of_rank(card);
      hand_.resize(before);
    }
  }

  // The weight gains the number of different orders of the suits within their classes.
  void keep(std::uint64_t ways) {
    for (std::size_t suit = 1; suit < cards::suit_count; ++suit) {
      unsigned in_class = 1;
      unsigned equal = 1;
      for (std::size_t earlier = 0; earlier < suit; ++earlier) {
        if (listing_.classes[earlier] == listing_.classes[suit]) {
          if (counts_[earlier] > counts_[suit]) {
            return;
          }
          ++in_class;
          equal += counts_[earlier] == counts_[suit] ? 1U : 0U;
        }
      }
      ways = in_class == equal ? ways : ways * in_class / equal;
    }
    listing_.cards.insert(listing_.cards.end(), hand_.begin(), hand_.end());
    listing_.sums.push_back((listing_.sums.empty() ? 0 : listing_.sums.back()) + static_cast<std::uint32_t>(ways));
  }

  Listing& listing_;
  std::vector<Card> hand_;
  SuitCounts counts_{};
};

void Dealer::begin(Path& path, bool is_first_call) {
  path_ = &path;
  decks_.clear();
  dealt_.clear();
  deals_.clear();
  classes_ = merges_suits_ && has_suits_ && is_first_call ? SuitClasses{} : SuitClasses{0, 1, 2, 3};
  has_dealt_ = !is_first_call;
}

std::size_t Dealer::open(unsigned packs) {
  if (decks_.size() == max_decks) {
    throw InputError(fmt::format("a call takes at most {} decks; keep one in a local, and deal from that", max_decks));
  }
  cards_left_[decks_.size()] = packs * cards::deck_size;
  Deck& deck = decks_.emplace_back();
  deck.fill(has_suits_ ? static_cast<std::uint8_t>(packs) : 0);
  for (unsigned rank = 2; !has_suits_ && rank <= cards::ace; ++rank) {
    deck[Card::of(rank, 1).index] = static_cast<std::uint8_t>(packs * cards::suit_count);
  }
  return decks_.size() - 1;
}

std::span<const Card> Dealer::deal(std::size_t deck, unsigned count, std::string_view label) {
  if (count > cards_left_[deck]) {
    throw InputError(
        fmt::format("the deck has {} left, so it cannot deal {}", counted(cards_left_[deck], "card"), count));
  }
  if (draws_whole_hands) {
    draw_whole_hand(decks_[deck], count);
    std::ranges::for_each(std::span(dealt_).last(count), [&](Card card) { --decks_[deck][card.index]; });
  } else {
    draw_cards(decks_[deck], count, cards_left_[deck]);
  }
  cards_left_[deck] -= count;
  return finish_deal(count, label);
}

void Dealer::draw_whole_hand(const Deck& deck, unsigned count) {
  listings_.resize(std::max(listings_.size(), deals_.size() + 1));
  Listing& listing = listings_[deals_.size()];
  if (listing.count != count || listing.deck != deck || listing.classes != classes_) {
    listing.count = count;
    listing.deck = deck;
    listing.classes = classes_;
    HandLister(listing).list(std::accumulate(deck.begin(), deck.end(), 0U));
  }
  if (listing.sums.empty()) {
    path_->refuse_wide_draw();
  }
  SuitCounts counts{};
  for (const Card card : std::span(listing.cards).subspan(path_->weighted(listing.sums) * count, count)) {
    dealt_.push_back(card);
    counts[card.suit() - 1] += one_of_rank(card);
  }
  for (std::uint8_t suit = 0; suit < cards::suit_count; ++suit) {
    std::uint8_t first = 0;
    while (listing.classes[first] != listing.classes[suit] || counts[first] != counts[suit]) {
      ++first;
    }
    classes_[suit] = first;
  }
  if (last_draw) {
    pick_suits(last_draw());
  }
}

void Dealer::draw_cards(Deck& deck, unsigned count, unsigned left) {
  for (unsigned card = 0; card < count; ++card) {
    const std::uint32_t draw = path_->below(left - card);
    first_suit_ = dealt_.empty() ? draw : first_suit_;
    std::size_t index = 0;
    std::uint32_t passed = 0;
    for (const std::uint8_t copies : deck) {
      passed += copies;
      index += passed <= draw ? 1 : 0;
    }
    --deck[index];
    dealt_.push_back({static_cast<std::uint8_t>(index)});
  }
  std::ranges::sort(std::span(dealt_).last(count), std::greater());
}

// A merged hand stands for all those like it, so a round that is told shows any of them.
void Dealer::pick_suits(std::uint32_t draw) {
  if (!std::exchange(has_dealt_, true)) {
    first_suit_ = (draw * 0x9e3779b9U) >> 16U;
    disguise = {};
    for (std::uint32_t turns = merges_suits_ && has_suits_ ? first_suit_ % 24 : 0; turns > 0; --turns) {
      std::ranges::next_permutation(disguise.suits);
    }
  }
}

std::span<const Card> Dealer::finish_deal(std::size_t count, std::string_view label) {
  const std::span<Card> hand = std::span(dealt_).last(count);
  for (Card& card : hand) {
    card = Card::of(card.rank(), disguise.suits[card.suit() - 1]);
  }
  if (disguise.reorders) {
    std::ranges::rotate(hand, hand.begin() + 1);
  }
  deals_.push_back({.label = std::string(label), .end = dealt_.size()});
  return hand;
}

// A whole hand is drawn from those that are left in the order of their ranks, so only the counts between the given
// ranks need to be listed.
std::pair<std::uint32_t, std::size_t> Dealer::showdown(std::size_t deck, unsigned count,
                                                       std::span<const std::int64_t> ranks) {
  constexpr std::string_view label = "Dealer";
  if (std::ranges::max(decks_[deck]) > 1 || cards_left_[deck] < count) {
    throw InputError("a showdown takes one pack with cards left in it; otherwise use 'deal' and poker.rank");
  }
  if (!draws_whole_hands) {
    const std::uint32_t value = cards::poker_rank(deal(deck, count, label)).value;
    cards_left_[deck] = 0;
    return {value, 0};
  }
  cards_left_[deck] = 0;
  const RankedHands& all = RankedHands::of(count);
  std::vector<std::uint64_t> left(all.holding.front().size(), UINT64_MAX);
  for (std::size_t index = 0; index < cards::deck_size; ++index) {
    if (decks_[deck][index] == 0) {
      std::ranges::transform(left, all.holding[index], left.begin(), [](auto free, auto held) { return free & ~held; });
    }
  }
  std::vector<std::size_t> cuts{all.hands.size()};
  for (const std::int64_t rank : ranks) {
    const auto equal =
        std::ranges::equal_range(all.hands, rank, {}, [](const auto& hand) { return std::int64_t{hand.value}; });
    cuts.push_back(static_cast<std::size_t>(equal.begin() - all.hands.begin()));
    cuts.push_back(cuts.back() + equal.size());
  }
  std::ranges::sort(cuts);
  const std::vector<std::uint32_t> sums = mapped(cuts, [&](std::size_t cut) { return bits_before(left, cut); });
  const std::size_t used = path_->used();
  const std::size_t part = path_->weighted(sums);
  const std::uint32_t value = all.hands[cuts[part] - 1].value;
  if (last_draw) {
    const std::uint32_t draw = path_->used() > used ? last_draw() : last_draw() % sums.back();
    const auto& shown = *std::ranges::partition_point(all.hands, [&](const RankedHands::Entry& hand) {
      return bits_before(left, static_cast<std::size_t>(&hand - all.hands.data()) + 1) <= draw;
    });
    dealt_.insert(dealt_.end(), shown.cards.begin(), shown.cards.begin() + count);
    finish_deal(count, label);
  }
  return {value, left.size()};
}

std::vector<Dealer::Hand> Dealer::hands() const {
  std::vector<Hand> hands;
  std::array<unsigned, cards::ace + 1> seen{};
  std::size_t place = 0;
  for (const auto& [label, end] : deals_) {
    const auto known = label.empty() ? hands.end() : std::ranges::find(hands, label, &Hand::label);
    Hand& hand = known == hands.end() ? hands.emplace_back(Hand{.label = label}) : *known;
    for (; place < end; ++place) {
      const unsigned rank = dealt_[place].rank();
      hand.cards.push_back(has_suits_ ? dealt_[place]
                                      : Card::of(rank, ((first_suit_ + rank + seen[rank]++) % cards::suit_count) + 1));
    }
  }
  return hands;
}

std::string Dealer::words() const {
  std::string text;
  for (const auto& [label, dealt] : hands()) {
    text += (text.empty() ? "" : ", ") + label;
    for (const Card card : dealt) {
      text += (text.empty() || text.ends_with(' ') ? "" : " ") +
              (has_suits_ ? cards::name_of(card) : cards::rank_name(card.rank()));
    }
  }
  return text;
}

}  // namespace longrun::script
