// Meters and holds, in rounds that are worked by hand.

#include <string>
#include <vector>

#include "games/slot/slot_rules.hpp"
#include "tests/support/catch.hpp"

namespace longrun::slot {
namespace {

// Gives the listed draws, and spends none on a draw that has only one value.
class ListedDraws final : public Draws {
 public:
  explicit ListedDraws(std::vector<std::uint32_t> draws) : draws_(std::move(draws)) {}
  std::uint32_t below(std::uint32_t range) override { return range == 1 ? 0 : draws_.at(used_++); }
  [[nodiscard]] bool is_used_up() const { return used_ == draws_.size(); }

 private:
  std::vector<std::uint32_t> draws_;
  std::size_t used_ = 0;
};

struct PayList : RoundObserver {
  std::vector<Credits> pays;
  void on_pay(Credits credits) { pays.push_back(credits); }
};

std::shared_ptr<const SlotGame> worked_slot(const std::string& keys, const std::string& bet = "") {
  return game_of(*parse_game("format = 1\ngame = 'slot'\nbet = 1\n" + keys, "worked.toml"), bet);
}

// What each spin, full window and held cell pays in turn.
std::vector<Credits> pays_of(const std::string& keys, std::vector<std::uint32_t> listed = {},
                             const std::string& bet = "buy") {
  ListedDraws draws(std::move(listed));
  PayList seen;
  worked_slot(keys, bet)->play_round({.draws = draws}, seen);
  CHECK(draws.is_used_up());
  return seen.pays;
}

std::string refusal_of(const std::string& keys) {
  try {
    worked_slot(keys);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

using Pays = std::vector<Credits>;

// Each spin wins 1 and shows one A.
constexpr const char* two_free_spins = R"(
  reels = [['A']]
  pays = { A = { 1 = 1 } }
  bets.buy = { cost = 1, feature = 'free', award = 2 }
  [features.free]
  kind = 'spins'
)";

TEST_CASE("a meter's levels hold from the next spin, at once or in a queue", "[slot][features]") {
  const std::string levels =
      "meter.symbol = 'A'\nmeter.levels = [{ at = 1, spins = 1, multiplier = 2 }, "
      "{ at = 2, spins = 2, pays = { A = { 1 = 10 } } }]\n";
  const std::string game = two_free_spins + levels;
  CHECK(pays_of(game) == Pays{1, 2, 20, 20, 20});
  CHECK(pays_of(game + "meter.queued = true") == Pays{1, 1, 2, 20, 20});
  CHECK(pays_of(game + "max_spins = 4") == Pays{1, 2, 20, 20});
  CHECK(pays_of("max_win = 10\n" + game) == Pays{1, 2, 7});
}

TEST_CASE("a level drops the stuck wilds that it has no place for", "[slot][features]") {
  // The wild sticks in the lower cell, and is collected there. It is gone once the reel has been one row high.
  const std::string game = R"(
    reels = [['A', 'W', 'A', 'A']]
    rows = 2
    lines = [[1]]
    pays = { A = { 1 = 1 } }
    bets.buy = { cost = 1, feature = 'free', award = 4 }
    [features.free]
    kind = 'spins'
    wild = { symbol = 'W', sticky = true }
    cash = { symbol = 'W', values = 10, collector = 'W' }
    meter = { symbol = 'A', levels = [{ at = 2, rows = 1 }, { at = 3, rows = 2 }] })";
  CHECK(pays_of(game, {0, 2, 2, 2}) == Pays{11, 11, 1, 1});
}

TEST_CASE("a hold's prizes act as they land, and leave jackpots alone", "[slot][features]") {
  const std::string game = R"(
    reels = [['C'], ['E'], ['E']]
    cash = { symbol = 'C', values = { 5 = 1, 7 = 1 } }
    multiplier = 3
    triggers = { symbol = 'C', feature = 'coins', awards = { 1 = 1 } }
    jackpots.top.seed = 100
    bets.buy = { cost = 1, feature = 'coins', award = 1 }
    [features.coins]
    kind = 'hold'
    chance = ['1/2', '1/3', '1/4']
    start_cells = 2
    max_rows = 2
    full_pay = 1000
    prizes = [{ pay = 1, effect = 'double' }, { pay = 2, effect = 'collect' }, { pay = 3, effect = 'add_row' },
              { pay = 4, jackpot = 'top' }, { pay = 6 }])";
  // The cash is 7. A jackpot lands, and then a row is added, in which the first two cells double and collect.
  CHECK(pays_of(game, {1, 0, 0, 3, 2, 0, 0, 3, 0, 1, 1}, "") == Pays{0, 14, 1, 108, 2 + 14 + 1 + 8 + 6, 6});
  // A bought hold starts with the last two prizes to choose from. The second row fills, and no third is added.
  CHECK(pays_of(game, {1, 1, 0, 2, 0, 0, 0, 2, 4, 4}) == Pays{1000, 6, 3, 6, 6, 3, 6});
}

TEST_CASE("cash from a larger window moves to the hold's free cells", "[slot][features]") {
  const std::string game = R"(
    reels = [['E'], ['E']]
    bets.buy = { cost = 1, feature = 'free', award = 1 }
    features.coins = { kind = 'hold', chance = '0/1', full_pay = 50, prizes = [{ pay = 1 }] }
    [features.free]
    kind = 'spins'
    reels = [['E'], ['C']]
    rows = 3
    lines = [[1, 1]]
    cash = { symbol = 'C', values = { 5 = 1, 7 = 1, 9 = 1 } }
    triggers = { symbol = 'C', feature = 'coins', awards = { 3 = 1 } })";
  CHECK(pays_of(game, {0, 1, 2}) == Pays{0, 50, 7, 5});
}

TEST_CASE("meters and holds that make no sense are refused with the fix", "[slot][features]") {
  const std::string meter = std::string(two_free_spins) + "meter.symbol = 'A'\nmeter.levels = ";
  const std::string hold = R"(
    reels = [['A'], ['A']]
    rows = 2
    lines = [[1, 1]]
    triggers = { symbol = 'A', feature = 'coins', awards = { 1 = 1 } }
    [features.coins]
    kind = 'hold'
  )";
  for (const auto& [keys, words] : std::vector<std::pair<std::string, std::string>>{
           {meter + "[{ at = 2 }, { at = 2 }]", "write more than 2"},
           {meter + "[{ at = 2, spin = 3 }]", "spins"},
           {meter + "[{ at = 2, reels = [['A'], ['A']] }]", "give both the same number"},
           {meter + "[{ at = 2, cash_multiplier = 2 }]", "'collector'"},
           {meter + "[{ at = 2, meter = { symbol = 'A' } }]", "remove it"},
           {hold + "chance = ['1/2']\nprizes = [{ pay = 1 }]", "one for each reel"},
           {hold + "chance = '1/2'\nmax_rows = 1\nprizes = [{ pay = 1 }]", "starts with 2"},
           {hold + "chance = '1/2'\nprizes = [{ effect = 'double' }]", "no 'effect'"}}) {
    const std::string message = refusal_of(keys);
    CAPTURE(keys, message);
    CHECK(message.find(words) != std::string::npos);
  }
}

}  // namespace
}  // namespace longrun::slot
