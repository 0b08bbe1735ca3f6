#include <algorithm>
#include <cmath>

#include "games/table/betting_table.hpp"
#include "longrun/games/ruleset.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

std::unique_ptr<Ruleset> craps_with(const std::string& keys) {
  return parse_game("format = 1\ngame = \"craps\"\n" + keys, "house.toml");
}

const std::vector<std::string>& craps_houses() {
  static const std::vector<std::string> houses{
      "", "crapless = true\ndont_bets = true\nvig = 'on-win'\noff_on_come_out = ['hard', 'lay', 'dont-come-odds']",
      "dice = [[1, 1, 1, 1, 1, 2], [3, 2, 2, 2, 2, 2]]\nstays_up = ['buy', 'lay', 'field']\nbets_while_off = false",
      "dice = [[90, 100, 100, 100, 100, 111], [9, 10, 10, 10, 10, 11]]\nany_seven_ends_all = false\nbar = 2",
      "dice = [[90, 100, 100, 100, 100, 111], [99, 100, 100, 100, 100, 101]]\nboth_sides = false"};
  return houses;
}

// A player who starts level, so that the bankroll is the gain so far.
struct Shooter {
  explicit Shooter(const std::string& keys = "") : table(craps_with(keys)->table()) {}

  bool order(Order::Action action, const std::string& name, Money amount = 0) {
    const OrderResult reply = table->carry_out(layout, {action, table->find_bet(name), amount}, max_money);
    bankroll -= reply.cost;
    return reply.refusal.empty();
  }
  bool offer(const std::string& name, Money amount) { return order(Order::Action::bet, name, amount); }
  void bet(const std::string& name, Money amount) { REQUIRE(offer(name, amount)); }
  bool take(const std::string& name) { return order(Order::Action::take, name); }
  [[nodiscard]] Money on(const std::string& name) const { return layout.amount_on(table->find_bet(name)); }

  // What these totals, thrown the hard way where they can be, bring back.
  Money roll(std::initializer_list<int> totals) {
    const Money before = bankroll;
    for (const int total : totals) {
      const std::size_t dice = table->find_result({std::to_string(total - (total / 2)), std::to_string(total / 2)});
      for (const Settlement& settled : table->resolve(layout, dice)) {
        bankroll += settled.returned;
      }
    }
    return bankroll - before;
  }

  // Leaves a flat bet of 10 on 4, with odds of 20, before a come-out roll.
  void reach_come_out_with(const std::string& flat) {
    roll({6});
    bet(flat, 10);
    roll({4});
    bet(flat + "-odds:4", 20);
    REQUIRE(roll({6}) == 0);
  }

  std::shared_ptr<const BettingTable> table;
  Layout layout;
  Money bankroll = 0;
};

// What a settlement did for the player's money, on the table and off it.
Money gain_from(const Settlement& settled) {
  return settled.wagered == 0 ? 0 : settled.returned - (settled.stays_up ? 0 : settled.wagered);
}

Order random_order(const BettingTable& craps, StreamDraws& draws) {
  // The line bets and their odds come first, and have the most ways to go wrong.
  const auto bets = static_cast<std::uint32_t>(draws.below(2) == 0 ? 18 : craps.bet_names().size());
  return {.action = static_cast<Order::Action>(draws.below(2) == 0 ? 0 : draws.below(4)),
          .bet = static_cast<BetId>(draws.below(bets)),
          .amount = Money{draws.below(70)} - 2};
}

int faults_in(const BettingTable& craps, const Layout& layout) {
  int faults = 0;
  faults += static_cast<int>(!std::ranges::is_sorted(layout.stakes));
  for (const Stake& stake : layout.stakes) {
    const bool is_odds = craps.bet_names()[stake.bet].find("odds") != std::string::npos;
    const bool can_be_shut = is_odds && layout.point == 0;
    faults += static_cast<int>(stake.amount < craps.limits().min_bet || stake.amount > craps.limits().max_bet);
    faults += static_cast<int>(is_odds && !can_be_shut && !craps.room(layout, stake.bet));
  }
  return faults;
}

// The totals over some rounds of a bet. `flat` names the bet that it needs under it, if any.
std::pair<double, double> returns_and_rolls(const BettingTable& craps, BetId bet, const std::string& flat, int rounds) {
  constexpr Money stake = 6000;
  StreamDraws draws(Stream({.seed = 2}));
  double returns = 0;
  double rolls = 0;
  Layout layout;
  for (int round = 0; round < rounds;) {
    if (layout.amount_on(bet) == 0) {
      if (!flat.empty()) {
        craps.carry_out(layout, {.bet = craps.find_bet(flat), .amount = stake}, max_money);
      }
      craps.carry_out(layout, {.bet = bet, .amount = stake}, max_money);
    }
    rolls += layout.amount_on(bet) > 0 ? 1 : 0;
    for (const Settlement& settled : craps.resolve(layout, craps.draw_result(draws))) {
      if (settled.bet == bet) {
        returns +=
            1 + (static_cast<double>(gain_from(settled)) / static_cast<double>(std::max(stake, settled.wagered)));
        ++round;
        layout = {};
      }
    }
  }
  return {returns, rolls};
}

}  // namespace

TEST_CASE("Come odds are off on a come-out roll, and go back", "[craps]") {
  Shooter player;
  player.reach_come_out_with("come");
  SECTION("on a 7") { CHECK(player.roll({7}) == 20); }
  SECTION("on their number") { CHECK(player.roll({4}) == 40); }
  SECTION("unless they are called on") {
    REQUIRE(player.order(Order::Action::on, "come-odds:4"));
    CHECK(player.roll({4}) == 80);
  }
  CHECK(player.layout.stakes.empty());
}

TEST_CASE("Don't come odds work on a come-out roll", "[craps]") {
  Shooter player;
  player.reach_come_out_with("dont-come");
  SECTION("and win") { CHECK(player.roll({7}) == 50); }
  SECTION("and lose") { CHECK(player.roll({4}) == 0); }
  CHECK(player.layout.stakes.empty());
}

TEST_CASE("Place and buy bets are off on a come-out roll, and a winning place bet stays up", "[craps]") {
  Shooter player;
  player.bet("place:6", 12);
  player.bet("buy:6", 20);
  CHECK(player.roll({7, 6}) == 0);
  CHECK(player.layout.money() == 33);
  CHECK(player.roll({6}) == 14 + 44);
  CHECK(player.layout.money() == 12);
  REQUIRE(player.order(Order::Action::off, "place:6"));
  CHECK(player.roll({5, 6, 7}) == 0);
  REQUIRE(player.order(Order::Action::on, "place:6"));
  CHECK(player.roll({7}) == 0);
  CHECK(player.layout.stakes.empty());
}

TEST_CASE("Don't bets push on the barred total", "[craps]") {
  for (const auto& [keys, on_two, on_twelve] :
       {std::tuple{"", 20, 10}, {"bar = 2", 10, 20}, {"bar = 'none'", 20, 20}}) {
    Shooter player(keys);
    for (const char* name : {"dont-pass", "dont-come"}) {
      player.bet(name, 10);
      CHECK(player.roll({2}) == on_two);
      player.bet(name, 10);
      CHECK(player.roll({12}) == on_twelve);
      CHECK(player.layout.stakes.empty());
      player.roll({4});
    }
  }
}

TEST_CASE("The odds limit is taken from the one bet under the odds", "[craps]") {
  const auto [flat, most] = GENERATE(table<std::string, Money>({{"come", 40}, {"dont-come", 60}}));
  Shooter player;
  player.roll({4});
  for (const int total : {9, 10}) {
    player.bet(flat, 10);
    player.roll({total});
  }
  player.bet(flat, 10);
  const std::string odds = flat + "-odds:9";
  CHECK(player.table->room(player.layout, player.table->find_bet(odds)) == most);
  CHECK_FALSE(player.offer(odds, most + 1));
  CHECK(player.offer(odds, most));
  CHECK_FALSE(player.offer(odds, 1));
}

TEST_CASE("Progress does not pass from one all, tall, small or fire bet to the next", "[craps]") {
  Shooter player;
  SECTION("after a loss") {
    player.bet("small", 1);
    player.roll({2, 3, 4, 5, 7});
    player.bet("small", 1);
    CHECK(player.roll({6}) == 0);
    CHECK(player.roll({2, 3, 4, 5}) == 31);
  }
  SECTION("after a win, or from a bet beside it") {
    player.bet("all", 1);
    player.bet("tall", 1);
    CHECK(player.roll({8, 9, 10, 11, 12}) == 31);
    player.bet("tall", 1);
    CHECK(player.roll({8, 2, 3, 4, 5, 6}) == 151);
    CHECK(player.on("tall") == 1);
    CHECK_FALSE(player.offer("tall", 100));
  }
  SECTION("for fire, where a point counts once") {
    player.bet("fire", 1);
    CHECK(player.roll({4, 4, 7, 5, 5, 6, 6, 8, 8, 9, 7}) == 25);
    player.bet("fire", 1);
    CHECK(player.roll({9, 9, 9, 9, 9, 9, 10, 10, 4, 7}) == 0);
    CHECK(player.layout.stakes.empty());
  }
}

TEST_CASE("Contract bets cannot be taken down or called off", "[craps]") {
  Shooter player;
  player.bet("pass", 10);
  CHECK(player.take("pass"));
  player.bet("pass", 10);
  player.bet("fire", 1);
  player.roll({4});
  player.bet("come", 10);
  player.bet("put:8", 10);
  player.roll({5});
  for (const char* name : {"pass", "come", "put:8", "fire"}) {
    CHECK_FALSE(player.take(name));
    CHECK_FALSE(player.order(Order::Action::off, name));
  }
  player.bet("come", 7);
  CHECK(player.take("come"));
  CHECK(player.on("come") == 10);
}

TEST_CASE("Odds are never left without their flat bet", "[craps]") {
  Shooter player;
  player.bet("dont-pass", 10);
  CHECK_FALSE(player.offer("dont-pass-odds", 10));
  player.roll({4});
  CHECK_FALSE(player.offer("pass-odds", 10));
  player.bet("dont-pass-odds", 60);
  player.bet("dont-come", 10);
  CHECK_FALSE(player.offer("dont-come-odds:9", 30));
  player.roll({9});
  player.bet("dont-come-odds:9", 30);
  CHECK(player.take("dont-pass"));
  CHECK(player.layout.money() == 40);
  CHECK(player.take("dont-come"));
  CHECK(player.layout.stakes.empty());
  CHECK(player.bankroll == 0);
}

TEST_CASE("Limits and commission apply to the total on a spot, and wins round down to chips", "[craps]") {
  Shooter player("chip = 5\nmin_bet = 10\nmax_bet = 100");
  CHECK_FALSE(player.offer("buy:4", 5));
  player.bet("buy:4", 45);
  CHECK(player.bankroll == -45);
  player.bet("buy:4", 5);
  CHECK(player.bankroll == -55);
  CHECK_FALSE(player.offer("buy:4", 55));
  CHECK(player.take("buy:4"));
  CHECK(player.bankroll == 0);
  player.bet("place:6", 25);
  CHECK(player.roll({4, 6}) == 25);
}

TEST_CASE("A file changes what a craps table takes and pays", "[craps]") {
  using Row = std::tuple<std::string, std::string, Money, int, Money>;
  // The gain from one bet and one total, with a point of 8.
  for (const auto& [keys, name, amount, total, gain] :
       std::vector<Row>{{"vig = 'on-win'", "buy:4", 20, 4, 39},
                        {"vig = 'on-win'", "buy:4", 20, 7, -20},
                        {"vig_rate = '10%'", "buy:4", 20, 7, -22},
                        {"", "buy:4", 30, 7, -32},
                        {"vig_rounding = 'down'", "buy:4", 39, 7, -40},
                        {"vig_rounding = 'up'", "buy:4", 21, 7, -23},
                        {"buy_vig_of = 'win'", "buy:4", 20, 7, -22},
                        {"lay_vig_of = 'stake'", "lay:4", 40, 7, 18},
                        {"stays_up = []", "place:4", 5, 4, 9},
                        {"stays_up = ['buy']", "buy:4", 20, 4, 39 - 21},
                        {"field = { 12 = 3 }", "field", 5, 12, 15},
                        {"field = { 12 = 3 }", "field", 5, 2, 10},
                        {"field = { 9 = 0 }", "field", 5, 9, -5},
                        {"pays.any-craps = '15:2'", "c-and-e", 4, 3, 13},
                        {"pays.hard = { 4 = 8 }", "hard:4", 1, 4, 8}}) {
    CAPTURE(keys, name, total);
    Shooter player(keys);
    player.roll({8});
    player.bet(name, amount);
    player.roll({total});
    CHECK(player.bankroll == gain);
  }
  Shooter strict("both_sides = false\nbets_on_point = false\nbets_while_off = false\nvig_refunded = false\nodds = 2");
  strict.bet("lay:4", 40);
  CHECK(strict.take("lay:4"));
  CHECK(strict.bankroll == -1);
  strict.bet("pass", 10);
  CHECK_FALSE(strict.offer("dont-pass", 10));
  CHECK_FALSE(strict.offer("place:6", 6));
  strict.roll({8});
  CHECK_FALSE(strict.offer("place:8", 6));
  CHECK_FALSE(strict.offer("pass-odds", 21));
  CHECK(strict.offer("place:6", 6));
}

TEST_CASE("A craps table conserves money under any orders and throws", "[craps]") {
  std::vector<std::string> houses = craps_houses();
  houses.emplace_back("chip = 5\nmin_bet = 10\nmax_bet = 100\nstays_up = ['lay', 'horn']\npays.three = 1");
  for (const std::string& keys : houses) {
    CAPTURE(keys);
    const std::shared_ptr<const BettingTable> craps = craps_with(keys)->table();
    StreamDraws draws(Stream({.seed = 1}));
    Layout layout;
    Money bankroll = 300;
    Money worth = bankroll;
    int faults = 0;
    int taken = 0;
    for (int turn = 0; turn < 20'000; ++turn) {
      if (draws.below(8) == 0) {
        for (const Settlement& settled : craps->resolve(layout, craps->draw_result(draws))) {
          bankroll += settled.returned;
          worth += gain_from(settled);
        }
        const Money loan = bankroll < 20 ? 300 : 0;
        bankroll += loan;
        worth += loan;
      } else {
        const Order order = random_order(*craps, draws);
        const Layout before = layout;
        const Money room = craps->room(layout, order.bet).value_or(0);
        const OrderResult reply = craps->carry_out(layout, order, bankroll);
        bankroll -= reply.cost;
        const bool accepted = reply.refusal.empty();
        taken += static_cast<int>(accepted);
        faults += static_cast<int>(!accepted && (layout != before || reply.cost != 0));
        faults += static_cast<int>(accepted && order.action == Order::Action::bet && order.amount > room);
      }
      faults += static_cast<int>(bankroll < 0 || bankroll + layout.money() != worth);
      faults += faults_in(*craps, layout);
    }
    CHECK(faults == 0);
    CHECK(taken > 2000);
  }
}

TEST_CASE("A craps table's average result is the exact edge", "[craps][heavy]") {
  for (const std::string& keys : {craps_houses()[0], craps_houses()[1], craps_houses()[2]}) {
    const std::unique_ptr<Ruleset> rules = craps_with(keys);
    const std::shared_ptr<const BettingTable> craps = rules->table();
    for (const auto& [name, flat] : std::vector<std::pair<std::string, std::string>>{{"pass", ""},
                                                                                     {"dont-come", ""},
                                                                                     {"put:4", ""},
                                                                                     {"place:5", ""},
                                                                                     {"buy:4", ""},
                                                                                     {"lay:9", ""},
                                                                                     {"hard:8", ""},
                                                                                     {"world", ""},
                                                                                     {"small", ""},
                                                                                     {"pass-odds", "pass"},
                                                                                     {"dont-pass-odds", "dont-pass"},
                                                                                     {"come-odds:6", "come"}}) {
      CAPTURE(keys, name);
      constexpr int rounds = 10'000;
      const auto [returns, rolls] = returns_and_rolls(*craps, craps->find_bet(name), flat, rounds);
      const Model model = rules->experiment(name).model;
      for (const auto& [measure, sum] : {std::pair{"rtp", returns}, {"rolls_per_round", rolls}}) {
        const Measure& exact = measure_named(model, measure);
        CHECK(std::abs((sum / rounds) - exact.mean->value) <= 4 * std::sqrt(exact.variance->value / rounds));
      }
    }
  }
}

TEST_CASE("Craps kernels equal the rules in any house", "[craps]") {
  for (const std::string& keys : craps_houses()) {
    const std::unique_ptr<Ruleset> rules = craps_with(keys);
    for (const char* name : {"dont-pass", "dont-pass-odds", "come-odds:9", "place:6", "hop:2-1", "small"}) {
      CAPTURE(keys, name);
      check_kernel_against_rules(*rules->experiment(name).game, {1, 1500});
    }
  }
}

}  // namespace longrun
