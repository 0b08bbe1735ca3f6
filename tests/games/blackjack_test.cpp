#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "games/blackjack/blackjack.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/definition.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun::blackjack {
namespace {

// It splits and doubles wherever it can, so rare rounds are common.
constexpr const char* reckless_chart =
    "hand,2,3,4,5,6,7,8,9,T,A\n"
    "11 or less,D,D,D,D,D,H,H,H,H,H\n"
    "12-16,S,S,S,S,S,H,H,Rh,Rs,Rh\n"
    "17+,S,S,S,S,S,S,S,S,S,S\n"
    "soft 13+,Ds,Ds,Ds,Dh,Dh,H,H,H,H,H\n"
    "pairs\n2,P,P,P,P,P,P,P,P,P,P\n3,P,P,P,P,P,P,P,P,P,P\n4,P,P,P,P,P,P,P,P,P,P\n5,N,N,N,N,N,N,N,N,N,N\n"
    "6,P,P,P,P,P,P,P,P,P,P\n7,Ph,Ph,Ph,Ph,Ph,P,P,P,P,P\n8,8,P,P,P,P,P,P,P,P,P,Rp\n9-9,P,P,P,P,P,P,P,P,P,P\n"
    "TT,P,P,P,P,P,P,P,P,P,P\nA,P,P,P,P,P,P,P,P,P,P\n";
constexpr const char* some_indices =
    "hand,dealer,index,at or "
    "above,below\n16,10,0,S,H\n15,10,0,Rh,H\n15,10,4,Rs,Rh\n10-10,6,4,P,N\nA,8,5,1,Ds,S\n10,A,4,Dh,H\n";

std::shared_ptr<const Ruleset> table_with(const std::string& keys, const std::string& chart = reckless_chart) {
  return GameDefinition::parse("format = 1\ngame = 'blackjack'\n" + keys, "table.toml")
      .set_file("chart.csv", chart)
      .set_file("indices.csv", some_indices)
      .rules();
}

std::shared_ptr<const Blackjack> blackjack_with(const std::string& keys) {
  return std::dynamic_pointer_cast<const Blackjack>(table_with(keys)->game_for(""));
}

// It deals the given cards, which must all be used, and makes the given plays.
struct StackedSeat {
  std::deque<unsigned> cards;
  std::deque<Play> plays;
  bool is_insured = false;

  unsigned deal(unsigned /*where*/) {
    const unsigned card = cards.at(0);
    cards.pop_front();
    return card;
  }
  [[nodiscard]] bool insures() const { return is_insured; }
  Play choose(unsigned /*number*/, const Hand& /*hand*/, unsigned /*up*/, Plays allowed, bool /*was_split*/) {
    const Play play = plays.at(0);
    plays.pop_front();
    REQUIRE(has(allowed, play));
    return play;
  }
};

// This gives the net win and the stake, in bets.
std::pair<double, double> stacked_round(const House& house, StackedSeat seat) {
  const Result result = play_round(house, seat);
  CHECK((seat.cards.empty() && seat.plays.empty()));
  const double parts = parts_of_bet(house);
  return {result.net / parts, result.stake / parts};
}

}  // namespace

TEST_CASE("A round of blackjack is settled by its house's rules", "[blackjack]") {
  using enum Play;
  const House usual;
  CHECK(stacked_round(usual, {{ace, 6, ten, ten}}) == std::pair(1.5, 1.0));
  CHECK(stacked_round({.blackjack_win = 6, .blackjack_stake = 5}, {{ace, 6, ten, ten}}) == std::pair(1.2, 1.0));
  CHECK(stacked_round(usual, {{ace, ten, ten, ace}}) == std::pair(0.0, 1.0));
  CHECK(stacked_round(usual, {{9, ace, 2, ten}, {}, true}) == std::pair(0.0, 1.5));
  CHECK(stacked_round(usual, {{ten, 6, 6, 2, ten}, {hit}}) == std::pair(-1.0, 1.0));
  CHECK(stacked_round(usual, {{ten, 6, 8, ace}, {stand}}) == std::pair(1.0, 1.0));
  CHECK(stacked_round({.dealer_hits_soft_17 = true}, {{ten, 6, 8, ace, 2}, {stand}}) == std::pair(-1.0, 1.0));
  CHECK(stacked_round({.dealer_peeks = false}, {{9, ten, 2, ace, ten}, {double_down}}) == std::pair(-2.0, 2.0));
  CHECK(stacked_round({.surrender = true}, {{ten, ten, 6, 5}, {surrender}}) == std::pair(-0.5, 1.0));
  CHECK(stacked_round({.surrender = true, .dealer_peeks = false}, {{ten, ten, 6, ace}, {surrender}}).first == -1);
  // Split aces get one card each, and 21 is then no blackjack.
  CHECK(stacked_round(usual, {{ace, ten, ace, ten, ten, ace}, {split}}) == std::pair(0.0, 2.0));
  CHECK(stacked_round(usual, {{8, 7, 8, ten, 8, 3, ten, ten, 9}, {split, split, double_down, stand, stand}}) ==
        std::pair(3.0, 4.0));
}

TEST_CASE("The best play of blackjack has its known return", "[blackjack]") {
  const auto rtp_with = [](const std::string& keys) { return 1 + blackjack_with(keys)->solution().best_worth.net; };
  CHECK(rtp_with("decks = 1\nmax_hands = 2\ndouble_after_split = false") == Approx(1.00024273905).epsilon(1e-11));
  CHECK(rtp_with("decks = 1\ndealer_hits_soft_17 = true\ndouble = '10-11'\ndouble_after_split = false") ==
        Approx(0.995714992334).epsilon(1e-11));
  CHECK(rtp_with("dealer_hits_soft_17 = true\nresplit_aces = true\nsurrender = true") ==
        Approx(0.995409986118).epsilon(1e-11));
}

TEST_CASE("No change of one cell improves the best chart", "[blackjack][heavy]") {
  const House house{.decks = 1, .max_hands = 3, .dealer_hits_soft_17 = true, .surrender = true};
  for (const unsigned up : chart_order) {
    Solver solver(house, up);
    const ChartColumn best = solver.best_column(solver.best_advice());
    const double most = solver.share(advice_of(house, best)).net;
    for (std::size_t row = 0; row < chart_rows; ++row) {
      for (const Plays advice : std::array<Plays, 8>{1, 2, 4, 6, 16, 18, 8, 24}) {
        ChartColumn trial = best;
        trial[row] = advice;
        INFO(row_name(row) << " against " << up << ": " << advice_code(advice));
        CHECK(((has(advice, Play::split) && !is_pair_row(row)) ||
               solver.share(advice_of(house, trial)).net <= most + 1e-15));
      }
    }
  }
}

TEST_CASE("Removing a card at random changes nothing", "[blackjack]") {
  const auto game = blackjack_with("decks = 1\nresplit_aces = true\nplayer.play = 'chart.csv'");
  const ByCard<double> effects = game->solution().removal_effects();
  double sum = 0;
  for (const unsigned card : chart_order) {
    sum += effects[card] * game->rules().house.copies_of(card);
  }
  CHECK(sum == Approx(0).margin(1e-12));
  CHECK(effects[ace] < 0);
}

TEST_CASE("Dealt rounds agree with the solver under unusual rules", "[blackjack][heavy]") {
  for (const char* keys : {"decks = 1\nmax_hands = 8\nresplit_aces = true\nsurrender = true",
                           "decks = 2\nmax_hands = 3\ndealer_peeks = false\nsurrender = true\nblackjack_pays = '7:5'",
                           "max_hands = 1\ndouble = '9-11'\nsurrender = true\ndealer_hits_soft_17 = true"}) {
    for (const char* play : {"best", "chart.csv"}) {
      INFO(keys << "\n" << play);
      const Report report = simulate(table_with(fmt::format("{}\nplayer.play = '{}'", keys, play))->experiment(),
                                     {.rounds = 10'000'000, .seed = 3});
      CHECK(check_named(report, "rtp").verdict == Verdict::pass);
      CHECK(check_named(report, "mean_stake").verdict == Verdict::pass);
    }
  }
}

TEST_CASE("Blackjack's kernels equal its rules", "[blackjack]") {
  for (const char* keys :
       {"max_hands = 8\ndealer_peeks = false\nsurrender = true\nplayer.play = 'chart.csv'",
        "max_hands = 2\ncut_card = 1",
        // Rounds often run out of cards here.
        "cut_card = 51\nmax_hands = 6\nresplit_aces = true\nplayer = { play = 'chart.csv', count = 'hi-lo', insurance "
        "= 1 }",
        "cut_card = 40\nmax_hands = 2\nsurrender = true\nblackjack_pays = '6:5'\n[player]\nindices = 'indices.csv'\n"
        "count = [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1]\nbets = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 10000]"}) {
    INFO(keys);
    check_kernel_against_rules(*blackjack_with(std::string("decks = 1\n") + keys), {0, 1, 7, 100, 3001, 3002});
  }
}

TEST_CASE("An index changes a play from its true count on", "[blackjack]") {
  const auto game = blackjack_with(
      "decks = 2\nmax_hands = 2\ncut_card = 60\nsurrender = true\nplayer = { count = 'hi-lo', indices = 'indices.csv' "
      "}");
  const auto play_at = [&](int count, std::initializer_list<unsigned> cards, unsigned up) {
    const Hand* hand = &empty_hand();
    std::ranges::for_each(cards, [&](unsigned card) { hand = hand->with[card]; });
    return game->solution().adviser.play(*hand, up, allowed_plays(game->rules().house, *hand, 1), false,
                                         [&] { return count; });
  };
  CHECK(play_at(-1, {4, 5, 7}, ten) == Play::hit);
  CHECK(play_at(0, {4, 5, 7}, ten) == Play::stand);
  CHECK(play_at(0, {ten, 6}, ten) == Play::surrender);
  CHECK(play_at(0, {8, 8}, ten) == Play::split);
  CHECK(play_at(-1, {ten, 5}, ten) == Play::hit);
  CHECK(play_at(3, {ten, 2, 3}, ten) == Play::hit);
  CHECK(play_at(4, {ten, 2, 3}, ten) == Play::stand);
  CHECK(play_at(3, {ten, ten}, 6) == Play::stand);
  CHECK(play_at(4, {ten, ten}, 6) == Play::split);
  CHECK(play_at(4, {5, 5}, ace) == Play::double_down);
  CHECK(play_at(1, {ace, 8}, 5) == Play::double_down);
  CHECK(std::array{true_count(6, 156), true_count(4, 156), true_count(-2, 156), true_count(-6, 156)} ==
        std::array{1, 0, -1, -1});
}

TEST_CASE("Indices for surrender and for standing hold side by side", "[blackjack]") {
  Strategy strategy;
  strategy.fill(HandAdvice(all_hands().size(), only(Play::hit)));
  const Plays gives_up = only(Play::surrender) | only(Play::hit);
  const Adviser adviser(strategy, {{hard_row(15), ten, 0, gives_up, only(Play::hit)},
                                   {hard_row(15), ten, 4, only(Play::stand), only(Play::hit)}});
  const auto plays_at = [&](int count) {
    const auto play_with = [&](const Hand& hand) {
      return adviser.play(hand, ten, allowed_plays({.surrender = true}, hand, 1), false, [&] { return count; });
    };
    return std::pair(play_with(*empty_hand().with[ten]->with[5]), play_with(*empty_hand().with[ten]->with[2]->with[3]));
  };
  CHECK(plays_at(-1) == std::pair(Play::hit, Play::hit));
  CHECK(plays_at(3) == std::pair(Play::surrender, Play::hit));
  CHECK(plays_at(4) == std::pair(Play::surrender, Play::stand));
}

TEST_CASE("A counter's return and its interval are those of the shoes", "[blackjack][heavy]") {
  const Experiment counter =
      table_with("decks = 2\ncut_card = 78\nplayer = { count = 'hi-lo', bets = [1, 2, 4, 8] }")->experiment();
  const Report truth = simulate(counter, {.rounds = 50'000'000, .seed = 1});
  const Metric& edge = metric_named(truth, "counter_edge");
  CHECK(metric_named(truth, "rtp").observed.value_or(0) == Approx(1 + edge.observed.value_or(0)).epsilon(1e-12));
  CHECK(metric_named(truth, "rtp").standard_error.value_or(0) == Approx(edge.standard_error.value_or(0)).epsilon(1e-6));
  constexpr std::uint64_t runs = 1000;
  std::map<std::string, double> covered;
  for (std::uint64_t seed = 2; seed < 2 + runs; ++seed) {
    const Report report = simulate(counter, {.rounds = 5000, .seed = seed, .threads = 1});
    for (const char* name : {"rtp", "hit_frequency", "flat_edge", "mean_bet", "win_per_100", "score"}) {
      const auto [low, high] = metric_named(report, name).interval.value_or(Interval());
      const double value = metric_named(truth, name).observed.value_or(0);
      covered[name] += low <= value && value <= high ? 1.0 / runs : 0;
    }
  }
  for (const auto& [name, share] : covered) {
    INFO(name);
    CHECK(share == Approx(0.955).margin(0.025));
  }
}

TEST_CASE("A faulty chart or count is refused with its place", "[blackjack]") {
  const auto check_chart = [](const std::string& from, const std::string& to, const std::string& message) {
    std::string chart = reckless_chart;
    chart.replace(chart.find(from), from.size(), to);
    CHECK_THROWS_WITH(table_with("player.play = 'chart.csv'", chart), ContainsSubstring(message));
  };
  check_chart("12-16,S,S,S", "12-16,S,,S", "chart.csv:3: cell C3: there is no play here");
  check_chart("12-16,S,S,S", "12-16,S,S,X", "cell D3: 'X' is no play");
  check_chart("12-16,S", "12-16,P", "cell B3: 'P' is no play");
  check_chart("12-16", "12-15", "no row for hard 16");
  check_chart("12-16", "11-16", "cell A3: hard 11 has a row already");
  check_chart("12-16", "stiff", "cell A3: 'stiff' is no hand");
  check_chart(",T,A", ",T", "0 columns for the dealer's A");
  CHECK_THROWS_WITH(table_with("player.count = 'hi-lo'"), ContainsSubstring("add cut_card = 234"));
  CHECK_THROWS_WITH(table_with("cut_card = 9\nplayer.bets = [1, 2]"), ContainsSubstring("add count"));
  for (const char* tags : {"[1, 1, 1, 1, 1, 0, 0, 0, -1, -1]", "[0, 1, 1, 1, 1, 0, 0, 0, -1, 0]"}) {
    CHECK_THROWS_WITH(table_with(std::string("cut_card = 9\nplayer.count = ") + tags),
                      ContainsSubstring("seems to start at 2"));
  }
}

}  // namespace longrun::blackjack
