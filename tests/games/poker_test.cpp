#include "games/cards/poker.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "tests/support/catch.hpp"

namespace longrun::cards {
namespace {

struct HandCensus {
  std::map<PokerHand, int> hands;
  std::set<std::uint32_t> values;

  void deal(std::vector<Card>& hand, std::size_t size, unsigned first = 0) {
    if (hand.size() == size) {
      const PokerRank rank = poker_rank(hand);
      ++hands[rank.hand];
      values.insert(rank.value);
      return;
    }
    for (unsigned index = first; index < deck_size; ++index) {
      hand.push_back({static_cast<std::uint8_t>(index)});
      deal(hand, size, index + 1);
      hand.pop_back();
    }
  }
};

HandCensus census_of(std::size_t size) {
  HandCensus census;
  std::vector<Card> hand;
  census.deal(hand, size);
  return census;
}

}  // namespace

TEST_CASE("Hands of three cards have their published counts and order", "[cards]") {
  using enum PokerHand;
  const HandCensus census = census_of(3);
  CHECK(census.hands == std::map<PokerHand, int>{{high_card, 16440},
                                                 {pair, 3744},
                                                 {flush, 1096},
                                                 {straight, 720},
                                                 {three_of_a_kind, 52},
                                                 {straight_flush, 48}});
  CHECK(census.values.size() == 741);
  const auto value = [](unsigned a, unsigned b, unsigned c, unsigned suit) {
    return poker_rank(std::array{Card::of(a, 1), Card::of(b, 1), Card::of(c, suit)}).value;
  };
  CHECK(
      std::ranges::is_sorted(std::array{value(14, 13, 11, 2), value(2, 3, 2, 2), value(14, 13, 11, 1),
                                        value(14, 2, 3, 2), value(2, 3, 4, 2), value(2, 2, 2, 1), value(14, 2, 3, 1)}));
}

TEST_CASE("Hands of five cards have their published counts", "[cards][heavy]") {
  const HandCensus census = census_of(5);
  std::vector<int> counts;
  std::ranges::transform(census.hands, std::back_inserter(counts), [](const auto& kind) { return kind.second; });
  CHECK(counts == std::vector{1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4});
  CHECK(census.values.size() == 7462);
}

TEST_CASE("Seven cards rank as their best five, from any number of decks", "[cards]") {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int tried = 0; tried < 2000; ++tried) {
    std::array<Card, 7> seven{};
    std::ranges::generate(
        seven, [&] { return Card{static_cast<std::uint8_t>(51 - (random() % (tried % 2 == 0 ? 52 : 22)))}; });
    std::uint32_t best = 0;
    for (std::ptrdiff_t first = 0; first < 7; ++first) {
      for (std::ptrdiff_t second = 0; second < first; ++second) {
        std::vector<Card> five(seven.begin(), seven.end());
        five.erase(five.begin() + first);
        five.erase(five.begin() + second);
        best = std::max(best, poker_rank(five).value);
      }
    }
    REQUIRE(poker_rank(seven).value == best);
  }
}

}  // namespace longrun::cards
