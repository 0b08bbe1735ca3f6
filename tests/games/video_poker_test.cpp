#include <algorithm>

#include "games/cards/poker.hpp"
#include "games/video_poker/video_poker.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun::video_poker {
namespace {

constexpr const char* joker_table = R"(wild = "joker"
lowest_pair = "K"
[pays]
royal_flush = 800
five_of_a_kind = 200
wild_royal_flush = 100
straight_flush = 50
four_of_a_kind = 20
full_house = 7
flush = 5
straight = 3
three_of_a_kind = 2
two_pair = 1
pair = 1)";

std::unique_ptr<Ruleset> machine_with(const std::string& keys) {
  return parse_game("format = 1\ngame = 'video-poker'\n" + keys, "machine.toml");
}

std::shared_ptr<const VideoPoker> video_poker_of(const Ruleset& rules) {
  return std::dynamic_pointer_cast<const VideoPoker>(rules.game_for(""));
}

// The best kind of hand, by trying every card in place of each wild one.
cards::PokerHand best_by_substitution(const PayTable& table, Hand hand, unsigned place = 0) {
  if (place == hand_size) {
    return cards::poker_rank(hand).hand;
  }
  const bool is_wild = table.is_wild(hand[place]);
  auto best = cards::PokerHand::high_card;
  for (unsigned index = 0; index < (is_wild ? cards::deck_size : 1); ++index) {
    hand[place] = is_wild ? cards::Card{static_cast<std::uint8_t>(index)} : hand[place];
    best = std::max(best, best_by_substitution(table, hand, place + 1));
  }
  return best;
}

// The sum of the pays over every way to fill these places with cards from `first` on that were not dealt.
std::int64_t sum_of_draws(const PayTable& table, CardSet dealt, Hand hand, unsigned places, std::uint8_t first = 0) {
  if (places == 0) {
    return table.prizes[table.prize_of(hand)].pay;
  }
  std::int64_t sum = 0;
  for (unsigned index = first; index < table.deck_size(); ++index) {
    const cards::Card card{static_cast<std::uint8_t>(index)};
    hand.at(static_cast<std::size_t>(std::countr_zero(places))) = card;
    sum += (dealt & set_of(card)) != 0
               ? 0
               : sum_of_draws(table, dealt, hand, places & (places - 1), static_cast<std::uint8_t>(card.index + 1));
  }
  return sum;
}

}  // namespace

TEST_CASE("Jacks or better has its published chances", "[video-poker]") {
  const Model& model = built_in_experiment("video-poker").model;
  constexpr std::uint64_t total = 19'933'230'517'200;
  CHECK(model.outcomes.front().probability.value_or(Exact()).fraction == ratio(493'512'264, total));
  CHECK(model.outcomes.back().probability.value_or(Exact()).fraction == ratio(10'872'274'993'896, total));
}

TEST_CASE("A joker and kickers give their known returns", "[video-poker][heavy]") {
  const auto rtp_with = [](const std::string& keys) {
    return machine_with(keys)->experiment().model.measures.front().mean.value_or(Exact()).value;
  };
  CHECK(rtp_with(joker_table) == Approx(1.006462966346).epsilon(1e-11));
  CHECK(rtp_with(R"(fours = [{ ranks = "A", pay = 160 }, { ranks = "A", kickers = "234", pay = 400 },
                             { ranks = "234", kickers = "A234", pay = 160 }, { ranks = "234", pay = 80 }]
                    [pays]
                    royal_flush = 800
                    straight_flush = 50
                    four_of_a_kind = 50
                    full_house = 9
                    flush = 6
                    straight = 4
                    three_of_a_kind = 3
                    two_pair = 1
                    pair = 1)") == Approx(0.989807834869).epsilon(1e-11));
}

TEST_CASE("A wild card is the card that makes the best hand", "[video-poker]") {
  std::string pays = "lowest_pair = '2'\n[pays]\n";
  for (std::size_t hand = 1; hand < cards::poker_hand_names.size(); ++hand) {
    pays +=
        (hand == 9 ? "wild_" : "") + std::string(cards::poker_hand_names[hand]) + " = " + std::to_string(hand) + "\n";
  }
  StreamDraws draws(Stream({.seed = 4}));
  for (const char* wild : {"wild = 'deuces'\n", "wild = 'joker'\n"}) {
    const PayTable table = video_poker_of(*machine_with(wild + pays))->table();
    for (int deal = 0; deal < 1500; ++deal) {
      // A short deck makes good hands common.
      const CardSet ranks = Deal(deal % 2 == 0 ? table.deck_size() : 21, draws).hand;
      const Hand hand = hand_of(deal % 4 == 1 ? ranks << (table.deck_size() - 21) : ranks);
      if (std::ranges::count_if(hand, [&](cards::Card card) { return table.is_wild(card); }) < (deal < 100 ? 3 : 2)) {
        INFO(held_cards(hand, hold_count - 1));
        CHECK(table.prizes[table.prize_of(hand)].pay ==
              static_cast<int>(best_by_substitution(table, hand)) * parts_of_coin);
      }
    }
  }
}

TEST_CASE("Each hold is worth the mean of its draws, and the best is played", "[video-poker][heavy]") {
  const auto game = video_poker_of(*machine_with(joker_table));
  StreamDraws draws(Stream({.seed = 5}));
  for (int deal = 0; deal < 2000; ++deal) {
    const CardSet dealt = Deal(game->table().deck_size(), draws).hand;
    const auto values = game->solution().hold_values(hand_of(dealt));
    REQUIRE(values.at(game->holds()[number_of(dealt)]) == std::ranges::max(values));
    if (const auto hold = static_cast<unsigned>(deal); hold < hold_count) {
      const unsigned places = hold_count - 1 - hold;
      const std::int64_t ways =
          choose.at(static_cast<std::size_t>(std::popcount(places)))[game->table().deck_size() - hand_size];
      CHECK(values[hold] ==
            sum_of_draws(game->table(), dealt, hand_of(dealt), places) * (game->solution().draw_weight() / ways));
    }
  }
  check_kernel_against_rules(*game, {1, 129, 5000});
}

TEST_CASE("A faulty pay table is refused with its fix", "[video-poker]") {
  CHECK_THROWS_WITH(machine_with("[pays]\nfour_deuces = 200"), ContainsSubstring("machine.toml:4"));
  CHECK_THROWS_WITH(machine_with("[pays]\nfive_of_a_kind = 15"), ContainsSubstring("needs a wild card"));
  CHECK_THROWS_WITH(machine_with("[pays]\npair = 1\nwild = 'joker'"), ContainsSubstring("move it above [pays]"));
  CHECK_THROWS_WITH(machine_with("pays.pair = 1\nfours = [{ ranks = '2-4', pay = 80 }]"),
                    ContainsSubstring("write each rank"));
  CHECK_THROWS_WITH(machine_with("pays.pair = 0"), ContainsSubstring("no hand pays"));
}

}  // namespace longrun::video_poker
