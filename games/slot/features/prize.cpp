#include "games/slot/features/prize.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "engine/support/text.hpp"
#include "games/slot/file/digest_text.hpp"

namespace longrun::slot {

std::string Prize::digest() const {
  return fmt::format("prize {}{}{}{}", pay, jackpot ? fmt::format(" jackpot {}", *jackpot) : "",
                     award ? fmt::format(" feature {} award {}", award->feature, award->count) : "",
                     effect != Effect::none ? fmt::format(" effect {}", static_cast<int>(effect)) : "");
}

std::string Prize::words(const MachineWords& wording) const {
  std::vector<std::string> parts;
  if (jackpot) {
    parts.push_back(fmt::format("{} as the jackpot {}", wording.amount(pay), in_quotes(wording.jackpots[*jackpot])));
  } else if (pay > 0) {
    parts.push_back(wording.amount(pay));
  }
  if (award) {
    parts.push_back(wording.award(award->feature, award->count));
  }
  constexpr std::array effects{"", ", and doubles the cells before it", ", and collects the cells before it",
                               ", and adds a row"};
  return (parts.empty() ? "nothing" : fmt::format("{}", fmt::join(parts, " and "))) +
         effects.at(static_cast<std::size_t>(effect));
}

const std::vector<FileValue>& prize_tables(const FileValue& feature) {
  return feature.require("prizes", "[{ pay = 5 }, { pay = 20 }]").list(1, max_prizes);
}

Prize read_prize(const FileValue& table, SlotFile& file, std::vector<std::string> other_keys) {
  other_keys.insert(other_keys.begin(), {"pay", "feature", "award", "jackpot"});
  table.allow_only(other_keys);
  Prize prize{.award = read_award(table, file)};
  if (const FileValue* pay = table.find("pay")) {
    prize.pay = file.amounts.bets(*pay);
  }
  if (const FileValue* jackpot = table.find("jackpot")) {
    prize.jackpot = file.jackpot(*jackpot);
    const std::optional<Credits> seed = file.jackpot_seeds[*prize.jackpot];
    if (!seed) {
      jackpot->fail("a jackpot with must_hit_by is won by growing, and is no prize; name another, or remove that key");
    }
    prize.seed = *seed;
    prize.pay += prize.seed;
  }
  if (const FileValue* effect = table.find("effect")) {
    prize.effect = static_cast<Prize::Effect>(effect->choice({"double", "collect", "add_row"}) + 1);
  }
  return prize;
}

std::optional<Award> read_award(const FileValue& table, const SlotFile& file) {
  if (table.find("feature") == nullptr && table.find("award") == nullptr) {
    return std::nullopt;
  }
  return Award{.feature = file.feature(table.require("feature", R"("free")")),
               .count = static_cast<std::uint32_t>(table.require("award", "10").whole(1, max_award))};
}

WeightedPrizes WeightedPrizes::read(const FileValue& feature, SlotFile& file, bool may_have_effects) {
  const std::vector<std::string> other_keys =
      may_have_effects ? std::vector<std::string>{"weight", "effect"} : std::vector<std::string>{"weight"};
  WeightedPrizes prizes;
  std::vector<Drawn::Entry> entries;
  for (const FileValue& table : prize_tables(feature)) {
    prizes.list.emplace_back(read_prize(table, file, other_keys)).place = entries.size();
    entries.push_back({.value = static_cast<std::uint32_t>(entries.size()), .weight = read_weight(table)});
  }
  prizes.choice = checked_drawn(std::move(entries), *feature.find("prizes"));
  return prizes;
}

std::string WeightedPrizes::digest() const {
  std::string digest;
  for (const auto& [place, weight] : choice.entries()) {
    digest += fmt::format("{} weight {}\n", list[place].digest(), weight);
  }
  return digest;
}

std::string WeightedPrizes::words(const MachineWords& wording) const {
  std::string words;
  for (const auto& [place, weight] : choice.entries()) {
    words += fmt::format("{} in {}: {}\n", with_commas(weight), with_commas(choice.total_weight()),
                         list[place].words(wording));
  }
  return words;
}

}  // namespace longrun::slot
