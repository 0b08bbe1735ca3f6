#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "games/video_poker/video_poker.hpp"

namespace longrun::video_poker {
namespace {

constexpr std::size_t max_bonuses = 40;
constexpr std::string_view rank_letters = "23456789TJQKA";

unsigned read_ranks(const FileValue& value) {
  std::string text = value.kind() == FileValue::Kind::whole ? std::to_string(value.whole(2, INT64_MAX)) : value.text();
  for (std::size_t at = 0; (at = text.find("10")) != std::string::npos;) {
    text.replace(at, 2, "T");
  }
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == ','; });
  unsigned ranks = 0;
  for (const char letter : text) {
    const std::size_t place = rank_letters.find(static_cast<char>(std::toupper(static_cast<unsigned char>(letter))));
    ranks |= place == std::string::npos ? 1U : 4U << place;
  }
  if (ranks == 0 || (ranks & ~all_ranks) != 0) {
    value.fail(fmt::format(R"(write each rank as one of {}, as in "A" or "234")", rank_letters));
  }
  return ranks;
}

std::string ranks_in_words(unsigned ranks) {
  std::vector<std::string> names;
  for (unsigned rank = 2; rank <= cards::ace; ++rank) {
    if ((ranks >> rank) % 2 != 0) {
      names.push_back(cards::rank_name(rank));
    }
  }
  return fmt::format("{}", fmt::join(names, "/"));
}

std::int64_t read_pay(const FileValue& value) { return Integer(value.amount(max_pay) * parts_of_coin).get_si(); }

std::string name_of_key(std::string_view key) {
  std::string name(key);
  std::ranges::replace(name, '_', ' ');
  name.front() = static_cast<char>(std::toupper(name.front()));
  return name;
}

void read_bonuses(const FileValue* list, HandKind kind, std::vector<Prize>& prizes) {
  if (list == nullptr) {
    return;
  }
  const bool is_four = kind == HandKind::four_of_a_kind;
  for (const FileValue& entry : list->list(0, max_bonuses)) {
    entry.allow_only(is_four ? std::vector<std::string>{"ranks", "kickers", "pay"}
                             : std::vector<std::string>{"ranks", "pay"});
    Prize prize{.kind = kind,
                .pay = read_pay(entry.require("pay", "160")),
                .ranks = read_ranks(entry.require("ranks", R"("A")"))};
    prize.name = (is_four ? "Four of " : "Five of ") + ranks_in_words(prize.ranks);
    if (const FileValue* kickers = entry.find("kickers")) {
      prize.kickers = read_ranks(*kickers);
      prize.name += " with " + ranks_in_words(prize.kickers);
    }
    if (std::ranges::count(prizes, prize.name, &Prize::name) > 0) {
      entry.fail("this hand is listed twice; keep one pay for it");
    }
    prizes.push_back(prize);
  }
}

void check_wild_for(const FileValue& value, HandKind kind, Wild wild) {
  if (kind == HandKind::four_deuces && wild != Wild::deuces) {
    value.fail(R"(this hand needs wild = "deuces"; for plain twos write fours = [{ ranks = "2", pay = 80 }])");
  }
  if ((kind == HandKind::wild_royal_flush || kind == HandKind::five_of_a_kind) && wild == Wild::none) {
    value.fail(R"(this hand needs a wild card; add wild = "deuces" or wild = "joker", or take it out)");
  }
}

}  // namespace

PayTable read_pay_table(const GameFile& file) {
  file.allow_only({"wild", "lowest_pair", "pays", "fours", "fives"});
  PayTable table;
  file.root.read_choice("wild", table.wild, {"none", "deuces", "joker"});
  unsigned lowest_pair = 1U << cards::jack;
  if (const FileValue* lowest = file.root.find("lowest_pair")) {
    lowest_pair = read_ranks(*lowest);
    if (!std::has_single_bit(lowest_pair)) {
      lowest->fail(R"(write one rank, as in "J")");
    }
  }
  const FileValue& pays = file.root.require("pays", "{ royal_flush = 800, pair = 1 }");
  for (const char* key : {"wild", "lowest_pair", "fours", "fives"}) {
    if (const FileValue* misplaced = pays.find(key)) {
      misplaced->fail("this key belongs to the game; move it above [pays]");
    }
  }
  pays.allow_only({hand_keys.begin(), hand_keys.end()});
  for (std::size_t place = 0; place < hand_keys.size(); ++place) {
    const auto kind = static_cast<HandKind>(place);
    if (const FileValue* pay = pays.find(hand_keys[place])) {
      check_wild_for(*pay, kind, table.wild);
      Prize& prize = table.prizes.emplace_back(Prize{name_of_key(hand_keys[place]), kind, read_pay(*pay)});
      if (kind == HandKind::pair) {
        prize.ranks &= ~(lowest_pair - 1);
        prize.name = "Pair of " + ranks_in_words(lowest_pair) + " or better";
      }
    }
  }
  read_bonuses(file.root.find("fours"), HandKind::four_of_a_kind, table.prizes);
  if (const FileValue* fives = file.root.find("fives")) {
    check_wild_for(*fives, HandKind::five_of_a_kind, table.wild);
    read_bonuses(fives, HandKind::five_of_a_kind, table.prizes);
  }
  std::erase_if(table.prizes, [](const Prize& prize) { return prize.pay == 0; });
  if (table.prizes.empty()) {
    pays.fail("no hand pays; add one, as in royal_flush = 800");
  }
  std::ranges::sort(table.prizes, {},
                    [](const Prize& prize) { return std::tuple(-prize.pay, prize.kind, prize.ranks, prize.kickers); });
  table.prizes.push_back({.name = "Nothing"});
  return table;
}

std::string canonical_form(const PayTable& table) {
  std::string text = fmt::format("video-poker wild {}\n", static_cast<int>(table.wild));
  for (const Prize& prize : table.prizes) {
    text += fmt::format("{} {} {} {}\n", static_cast<int>(prize.kind), prize.ranks, prize.kickers, prize.pay);
  }
  return text;
}

}  // namespace longrun::video_poker
