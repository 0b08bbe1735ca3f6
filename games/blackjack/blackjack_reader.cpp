#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "analysis/tables/numbers.hpp"
#include "engine/support/lists.hpp"
#include "games/blackjack/blackjack.hpp"

namespace longrun::blackjack {
namespace {

constexpr int max_tag = 20;
constexpr std::int64_t max_bet = 10'000;

void read_blackjack_pay(const FileValue& value, House& house) {
  std::optional<Fraction> pay;
  if (value.kind() != FileValue::Kind::text) {
    pay = value.amount(10);
  } else if (const std::size_t colon = value.text().find(':'); colon != std::string::npos) {
    pay = parse_fraction(std::string(value.text()).replace(colon, 1, "/"));
  }
  if (!pay || *pay < 1 || *pay > 10 || pay->get_den() > 20) {
    value.fail(R"(write odds from "1:1" to "10:1", such as "3:2" or "6:5", with at most 20 after the colon)");
  }
  house.blackjack_win = static_cast<unsigned>(pay->get_num().get_ui());
  house.blackjack_stake = static_cast<unsigned>(pay->get_den().get_ui());
}

House read_house(const FileValue& root) {
  House house;
  root.read_whole("decks", house.decks, 1, max_decks);
  root.read_whole("max_hands", house.max_hands, 1, max_split_hands);
  root.read_whole("cut_card", house.cut_card, 0, house.shoe_size() - 1);
  root.read_truth("dealer_hits_soft_17", house.dealer_hits_soft_17);
  root.read_truth("resplit_aces", house.resplit_aces);
  root.read_truth("surrender", house.surrender);
  root.read_truth("double_after_split", house.double_after_split);
  root.read_truth("dealer_peeks", house.dealer_peeks);
  root.read_choice("double", house.doubling, {"any", "9-11", "10-11"});
  if (const FileValue* value = root.find("blackjack_pays")) {
    read_blackjack_pay(*value, house);
  }
  return house;
}

int read_tag(const FileValue& value) {
  if (value.kind() != FileValue::Kind::decimal) {
    return 2 * static_cast<int>(value.whole(-max_tag, max_tag));
  }
  const double halves = 2 * value.decimal();
  if (halves != std::round(halves) || std::abs(halves) > 2 * max_tag) {
    value.fail(fmt::format("write a whole number or a half, from -{0} to {0}", max_tag));
  }
  return static_cast<int>(halves);
}

ByCard<int> read_tags(const FileValue& value) {
  if (value.kind() == FileValue::Kind::text) {
    static_cast<void>(value.choice({"hi-lo"}));
    return {0, -2, 2, 2, 2, 2, 2, 0, 0, 0, -2};
  }
  ByCard<int> tags{};
  if (value.kind() == FileValue::Kind::table) {
    value.allow_only({"A", "2", "3", "4", "5", "6", "7", "8", "9", "10"});
    for (const FileValue& entry : value.entries()) {
      tags.at(card_named(entry.key())) = read_tag(entry);
    }
    return tags;
  }
  std::ranges::transform(value.list(ten, ten), tags.begin() + 1, read_tag);
  // Some books put the ace last. The tens' tag then stands in the nines' place, and outweighs the last or equals it.
  if (tags[9] * tags[5] < 0 && (tags[ace] * tags[5] > 0 || std::abs(tags[9]) > std::abs(tags[ten]))) {
    value.fail(
        "a list of tags goes A, 2, 3 and so on to 10, but this one seems to start at 2; move the ace's tag to the "
        "front, or name the cards, as in { A = -1, 2 = 1, 10 = -1 }");
  }
  return tags;
}

void read_play(const GameFile& file, const FileValue& play, const House& house, Player& player) {
  if (play.text() == "best" || play.text() == "basic") {
    player.method = play.text() == "best" ? Player::Method::best : Player::Method::basic;
    return;
  }
  if (play.text().find_first_of("./") == std::string::npos) {
    play.fail(R"(write "best", "basic", or the path of a chart, such as "chart.csv")");
  }
  player.method = Player::Method::chart;
  player.chart = read_chart(file.read_named_file(play), house);
}

Player read_player(const GameFile& file, const FileValue& table, const House& house) {
  table.allow_only({"play", "count", "bets", "insurance", "indices", "bankroll", "spread"});
  Player player;
  if (const FileValue* play = table.find("play")) {
    read_play(file, *play, house, player);
  }
  if (const FileValue* count = table.find("count")) {
    player.tags = read_tags(*count);
    if (!player.counts()) {
      count->fail("every tag is 0; give some cards a tag, or take the count out");
    }
    if (house.cut_card == 0) {
      count->fail(fmt::format("a fresh shoe for each round leaves nothing to count; above [player], add cut_card = {}",
                              house.shoe_size() * 3 / 4));
    }
  }
  for (const char* key : {"bets", "insurance", "indices", "bankroll", "spread"}) {
    if (const FileValue* value = table.find(key); value != nullptr && !player.counts()) {
      value->fail(R"(this is for a player who counts; add count = "hi-lo")");
    }
  }
  if (const FileValue* bets = table.find("bets")) {
    player.bets = mapped(bets->list(1, max_true_count + 1),
                         [](const FileValue& bet) { return static_cast<unsigned>(bet.whole(0, max_bet)); });
    if (std::ranges::max(player.bets) == 0) {
      bets->fail("every bet is 0; bet at some count, as in [1, 2, 4, 8]");
    }
  }
  table.read_whole("insurance", player.insurance, -99, 99);
  if (const FileValue* indices = table.find("indices")) {
    player.indices = read_indices(file.read_named_file(*indices), house);
  }
  table.read_whole("bankroll", player.bankroll, 1, 1'000'000'000'000);
  table.read_whole("spread", player.spread, 1, max_bet);
  return player;
}

}  // namespace

Rules read_rules(const GameFile& file) {
  file.allow_only({"decks", "max_hands", "blackjack_pays", "dealer_hits_soft_17", "resplit_aces", "surrender",
                   "double_after_split", "dealer_peeks", "double", "cut_card", "player"});
  Rules rules{.house = read_house(file.root)};
  if (const FileValue* player = file.root.find("player")) {
    rules.player = read_player(file, *player, rules.house);
  }
  return rules;
}

std::string canonical_form(const Rules& rules) {
  const auto& [house, player] = rules;
  std::string text = fmt::format(
      "blackjack decks {} hands {} pays {}:{} h17 {} rsa {} surrender {} das {} peek {} double {} cut {}\n"
      "play {} tags {} bets {}\n",
      house.decks, house.max_hands, house.blackjack_win, house.blackjack_stake, house.dealer_hits_soft_17,
      house.resplit_aces, house.surrender, house.double_after_split, house.dealer_peeks,
      static_cast<int>(house.doubling), house.cut_card, static_cast<int>(player.method), fmt::join(player.tags, " "),
      fmt::join(player.bets, " "));
  for (const unsigned up : chart_order) {
    text += player.method == Player::Method::chart ? fmt::format("chart {}\n", fmt::join(player.chart[up], " ")) : "";
  }
  for (const IndexPlay& play : player.indices) {
    text += fmt::format("index {} {} {} {} {}\n", play.row, play.up, play.index, play.at_or_above, play.below);
  }
  return player.insurance ? text + fmt::format("insurance {}\n", *player.insurance) : text;
}

}  // namespace longrun::blackjack
