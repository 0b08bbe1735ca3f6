#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/craps/bets.hpp"
#include "games/craps/craps.hpp"

namespace longrun::craps {
namespace {

// These keep the largest win on the largest stake well inside 64 bits.
constexpr std::int64_t highest_pay = 100'000;
constexpr std::int64_t highest_odds = 1000;
constexpr std::int64_t finest_commission = 1'000'000;
constexpr std::uint64_t dice_range_limit = std::uint64_t{1} << 32U;

constexpr std::array single_pays{std::pair{"big", &Pays::big},
                                 std::pair{"any-seven", &Pays::any_seven},
                                 std::pair{"any-craps", &Pays::any_craps},
                                 std::pair{"two", &Pays::two},
                                 std::pair{"three", &Pays::three},
                                 std::pair{"eleven", &Pays::eleven},
                                 std::pair{"twelve", &Pays::twelve},
                                 std::pair{"hard-hop", &Pays::hard_hop},
                                 std::pair{"easy-hop", &Pays::easy_hop},
                                 std::pair{"all", &Pays::all},
                                 std::pair{"tall", &Pays::tall},
                                 std::pair{"small", &Pays::small}};

constexpr std::array house_switches{std::pair{"both_sides", &HouseRules::both_sides},
                                    std::pair{"bets_on_point", &HouseRules::bets_on_point},
                                    std::pair{"bets_while_off", &HouseRules::bets_while_off},
                                    std::pair{"any_seven_ends_all", &HouseRules::any_seven_ends_all}};

Rate read_pay(const FileValue& value, std::int64_t least) {
  if (value.kind() == FileValue::Kind::whole) {
    return value.whole(least, highest_pay);
  }
  const std::string_view text = value.kind() == FileValue::Kind::text ? std::string_view(value.text()) : "";
  for (const std::string_view mark : {":", " to "}) {
    if (const std::size_t at = text.find(mark); at != std::string_view::npos) {
      const std::uint64_t win = parse_count(trimmed(text.substr(0, at))).value_or(0);
      const std::uint64_t stake = parse_count(trimmed(text.substr(at + mark.size()))).value_or(0);
      if (std::min(win, stake) >= 1 && std::max(win, stake) <= highest_pay) {
        return {static_cast<std::int64_t>(win), static_cast<std::int64_t>(stake)};
      }
    }
  }
  value.fail(fmt::format(R"(write a pay as 30, for 30 to 1, or as "15:2", with whole numbers from 1 to {})",
                         with_commas(highest_pay)));
}

// A table such as { 4 = 7, 6 = 9 } changes the numbers that it names.
template <class Value, class Allows, class Read>
void read_by_number(const FileValue* table, ByNumber<Value>& values, Allows allows, Read read) {
  if (table == nullptr) {
    return;
  }
  std::vector<std::string> keys;
  for (unsigned number = 1; number <= highest_total; ++number) {
    if (allows(number)) {
      keys.push_back(std::to_string(number));
    }
  }
  table->allow_only(keys);
  for (const FileValue& entry : table->entries()) {
    values.at(std::stoul(entry.key())) = read(entry);
  }
}

void read_odds(const FileValue* value, const HouseRules& rules, ByNumber<std::int64_t>& odds) {
  const auto multiple = [](const FileValue& entry) { return entry.whole(0, highest_odds); };
  if (value == nullptr || value->kind() == FileValue::Kind::table) {
    read_by_number(value, odds, [&](unsigned number) { return rules.is_point(number); }, multiple);
  } else if (value->kind() == FileValue::Kind::whole) {
    for (unsigned number = 0; number <= highest_total; ++number) {
      odds[number] = rules.is_point(number) ? multiple(*value) : odds[number];
    }
  } else if (value->kind() != FileValue::Kind::text || value->text() != "3-4-5") {
    value->fail(R"(write "3-4-5", a whole multiple such as 10, or one for each point, such as { 6 = 5, 8 = 5 })");
  }
}

void read_pays(const FileValue& root, HouseRules& rules) {
  const auto winning = [](const FileValue& value) { return read_pay(value, 1); };
  const auto any = [](const FileValue& value) { return read_pay(value, 0); };
  Pays& pays = rules.pays;
  read_by_number(root.find("field"), pays.field, [](unsigned total) { return total >= 2; }, any);
  const FileValue* table = root.find("pays");
  if (table == nullptr) {
    return;
  }
  std::vector<std::string> keys{"place", "hard", "fire"};
  for (const auto& [key, member] : single_pays) {
    keys.emplace_back(key);
    if (const FileValue* value = table->find(key)) {
      pays.*member = winning(*value);
    }
  }
  table->allow_only(keys);
  read_by_number(table->find("place"), pays.place, [&](unsigned number) { return rules.is_point(number); }, winning);
  read_by_number(table->find("hard"), pays.hard, [&](unsigned number) { return pays.hard[number] != 0; }, winning);
  read_by_number(table->find("fire"), pays.fire, [](unsigned points) { return points <= 6; }, any);
}

void read_either(const FileValue& table, std::string_view key, const char* yes, const char* no, bool& setting) {
  if (const FileValue* value = table.find(key)) {
    setting = value->choice({yes, no}) == 0;
  }
}

Rate read_commission_rate(const FileValue& value) {
  const std::optional<Decimal> rate =
      value.kind() == FileValue::Kind::text && value.text().ends_with('%') ? parse_decimal(value.text()) : std::nullopt;
  if (!rate || rate->value < 0 || 4 * rate->value > 1 || rate->value.get_den() > finest_commission) {
    value.fail(R"(write a percentage from "0%" to "25%", in quotes, with at most four decimals)");
  }
  return {rate->value.get_num().get_si(), rate->value.get_den().get_si()};
}

void read_commission(const FileValue& root, Commission& commission) {
  read_either(root, "vig", "up-front", "on-win", commission.up_front);
  read_either(root, "buy_vig_of", "win", "stake", commission.buy_on_win);
  read_either(root, "lay_vig_of", "win", "stake", commission.lay_on_win);
  root.read_truth("vig_refunded", commission.refunded);
  if (const FileValue* value = root.find("vig_rate")) {
    commission.rate = read_commission_rate(*value);
  }
  root.read_choice("vig_rounding", commission.rounding, {"nearest", "down", "up"});
}

// A list of kinds of bet, from `first` to `last`.
void read_kinds(const FileValue* list, Kind first, Kind last, std::set<Kind>& kinds) {
  if (list == nullptr) {
    return;
  }
  std::vector<Kind> allowed;
  std::vector<std::string> names;
  for (auto i = static_cast<unsigned>(first); i <= static_cast<unsigned>(last); ++i) {
    if (const auto kind = static_cast<Kind>(i); kind != Kind::put) {
      allowed.push_back(kind);
      names.emplace_back(kind_name(kind));
    }
  }
  kinds.clear();
  for (const FileValue& item : list->list(0, names.size())) {
    kinds.insert(allowed[item.choice(names)]);
  }
}

unsigned read_bar(const FileValue& value) {
  if (value.kind() == FileValue::Kind::text && value.text() == "none") {
    return 0;
  }
  const std::int64_t total = value.kind() == FileValue::Kind::whole ? value.whole(INT64_MIN, INT64_MAX) : 0;
  if (total != 2 && total != 3 && total != 12) {
    value.fail(R"(write 2, 3, 12 or "none")");
  }
  return static_cast<unsigned>(total);
}

Die read_die(const FileValue& list) {
  constexpr std::int64_t heaviest = 100'000'000;
  Die die;
  std::ranges::transform(list.list(die_faces, die_faces), die.weights.begin(),
                         [](const FileValue& weight) { return static_cast<std::uint32_t>(weight.whole(1, heaviest)); });
  const std::uint32_t common = std::accumulate(die.weights.begin(), die.weights.end(), 0U,
                                               [](unsigned a, unsigned b) { return std::gcd(a, b); });
  for (std::uint32_t& weight : die.weights) {
    weight /= common;
  }
  return die;
}

Dice read_dice(const FileValue& value) {
  const std::vector<FileValue>& lists = value.list(2, 2);
  const Dice dice{.first = read_die(lists[0]), .second = read_die(lists[1])};
  if (std::uint64_t{dice.first.range()} * dice.second.range() >= dice_range_limit) {
    value.fail(fmt::format("the totals of the two dice must multiply to less than {}; use smaller weights",
                           with_commas(dice_range_limit)));
  }
  return dice;
}

// Every rule in words. These words are hashed into the digest, so they must not change.
std::map<std::string, std::string> settings_of(const HouseRules& rules) {
  std::map<std::string, std::string> settings;
  const auto put = [&](const std::string& key, auto value) { settings[key] = fmt::format("{}", value); };
  const auto put_rate = [&](const std::string& key, Rate rate) {
    put(key, fmt::format("{}:{}", rate.numerator(), rate.denominator()));
  };
  const auto put_kinds = [&](const std::string& key, const std::set<Kind>& kinds) {
    std::set<std::string_view> names;
    std::ranges::transform(kinds, std::inserter(names, names.end()), kind_name);
    put(key, fmt::format("{}", fmt::join(names, " ")));
  };
  put("crapless", rules.crapless);
  put("dont_bets", rules.dont_bets == rules.crapless ? "reversed" : "usual");
  put("bar", rules.bar);
  put_kinds("off_on_come_out", rules.off_on_come_out);
  put_kinds("stays_up", rules.stays_up);
  put("vig up front", rules.commission.up_front);
  put("buy vig of win", rules.commission.buy_on_win);
  put("lay vig of win", rules.commission.lay_on_win);
  put("vig_rounding", static_cast<int>(rules.commission.rounding));
  put("vig_refunded", rules.commission.refunded);
  put_rate("vig_rate", rules.commission.rate);
  put("chip", rules.limits.chip);
  put("min_bet", rules.limits.min_bet);
  put("max_bet", rules.limits.max_bet);
  put("dice",
      fmt::format("{}, {}", fmt::join(rules.dice.first.weights, " "), fmt::join(rules.dice.second.weights, " ")));
  for (const auto& [key, member] : house_switches) {
    put(key, rules.*member);
  }
  for (const auto& [key, member] : single_pays) {
    put_rate(key, rules.pays.*member);
  }
  for (unsigned number = 1; number <= highest_total; ++number) {
    const std::string suffix = " " + std::to_string(number);
    put("odds" + suffix, rules.odds[number]);
    put("lay_odds" + suffix, rules.lay_odds[number]);
    put_rate("place" + suffix, rules.pays.place[number]);
    put_rate("hard" + suffix, rules.pays.hard[number]);
    put_rate("field" + suffix, rules.pays.field[number]);
    put_rate("fire" + suffix, rules.pays.fire[number]);
  }
  return settings;
}

}  // namespace

HouseRules read_house_rules(const GameFile& file) {
  std::vector<std::string> keys{"crapless",        "odds",     "field",    "vig",          "chip",         "min_bet",
                                "max_bet",         "dice",     "pays",     "dont_bets",    "bar",          "lay_odds",
                                "off_on_come_out", "stays_up", "vig_rate", "vig_rounding", "vig_refunded", "buy_vig_of",
                                "lay_vig_of"};
  std::ranges::transform(house_switches, std::back_inserter(keys), [](const auto& entry) { return entry.first; });
  file.allow_only(keys);
  const FileValue& root = file.root;
  HouseRules rules;
  root.read_truth("crapless", rules.crapless);
  rules.dont_bets = !rules.crapless;
  root.read_truth("dont_bets", rules.dont_bets);
  for (const auto& [key, member] : house_switches) {
    root.read_truth(key, rules.*member);
  }
  if (const FileValue* value = root.find("bar")) {
    rules.bar = read_bar(*value);
  }
  read_odds(root.find("odds"), rules, rules.odds);
  read_odds(root.find("lay_odds"), rules, rules.lay_odds);
  read_kinds(root.find("off_on_come_out"), Kind::come_odds, Kind::big, rules.off_on_come_out);
  read_kinds(root.find("stays_up"), Kind::place, Kind::hop, rules.stays_up);
  read_commission(root, rules.commission);
  read_pays(root, rules);
  root.read_whole("chip", rules.limits.chip, 1, max_money);
  root.read_whole("min_bet", rules.limits.min_bet, 1, max_money);
  root.read_whole("max_bet", rules.limits.max_bet, rules.limits.min_bet, max_money);
  if (const FileValue* value = root.find("dice")) {
    rules.dice = read_dice(*value);
  }
  return rules;
}

std::string canonical_form(const HouseRules& rules) {
  const std::map<std::string, std::string> defaults = settings_of(HouseRules());
  std::string text = "craps\n";
  for (const auto& [key, value] : settings_of(rules)) {
    if (value != defaults.at(key)) {
      text += fmt::format("{} {}\n", key, value);
    }
  }
  return text;
}

}  // namespace longrun::craps
