#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "games/roulette/roulette.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::roulette {
namespace {

constexpr std::uint32_t default_bin_weight = 100;
// 39 of these stay below 2^32.
constexpr std::int64_t max_bin_weight = 100'000'000;

Wheel read_wheel(const FileValue& root) {
  const FileValue* zeros = root.find("zeros");
  const Wheel fair(static_cast<unsigned>(zeros == nullptr ? 2 : zeros->whole(1, 3)));
  std::vector<std::uint32_t> weights(fair.bin_count(), default_bin_weight);
  if (const FileValue* table = root.find("weights")) {
    std::set<std::size_t> named;
    for (const FileValue& entry : table->entries()) {
      std::size_t bin = 0;
      try {
        bin = fair.find_bin(entry.key());
      } catch (const InputError& error) {
        entry.fail(error.what());
      }
      if (!named.insert(bin).second) {
        entry.fail("bin " + bin_name(bin) + " is named twice; keep one");
      }
      weights[bin] = static_cast<std::uint32_t>(entry.whole(0, max_bin_weight));
    }
    if (std::ranges::max(weights) == 0) {
      table->fail("every weight is 0; give at least one bin a weight");
    }
  }
  return Wheel(weights);
}

TableLimits read_roulette_limits(const FileValue& root) {
  TableLimits limits;
  root.read_whole("chip", limits.chip, 1, max_money);
  root.read_whole("min_bet", limits.min_bet, 1, max_money);
  root.read_whole("max_bet", limits.max_bet, 1, max_money);
  if (limits.min_bet > limits.max_bet) {
    root.require("max_bet", "500").fail(fmt::format("must be at least min_bet, which is {}", limits.min_bet));
  }
  return limits;
}

void refuse_endless_prison(const Rules& rules, const FileValue& root) {
  std::uint64_t zero_weight = 0;
  for (std::size_t bin = 0; bin < rules.wheel.bin_count(); ++bin) {
    zero_weight += is_zero(bin) ? rules.wheel.weights()[bin] : 0;
  }
  if (rules.even_money == EvenMoney::prison && rules.prison_zero == PrisonZero::stays &&
      100 * zero_weight > 99 * std::uint64_t{rules.wheel.total_weight()}) {
    root.require("weights", "{ 17 = 105 }")
        .fail("the zeros have over 99% of the weight, so a bet would hardly ever leave prison; lower their weights");
  }
}

}  // namespace

Rules read_rules(const GameFile& file) {
  file.allow_only({"zeros", "even_money", "prison_zero", "weights", "chip", "min_bet", "max_bet"});
  Rules rules{.wheel = read_wheel(file.root), .limits = read_roulette_limits(file.root)};
  file.root.read_choice("even_money", rules.even_money, {"lose", "partage", "prison"});
  if (const FileValue* value = file.root.find("prison_zero")) {
    rules.prison_zero = static_cast<PrisonZero>(value->choice({"stays", "loses"}));
    if (rules.prison_zero != PrisonZero::stays && rules.even_money != EvenMoney::prison) {
      value->fail("has no effect without a prison; add even_money = \"prison\", or remove it");
    }
  }
  refuse_endless_prison(rules, file.root);
  return rules;
}

std::string canonical_form(const Rules& rules) {
  std::string text = "roulette\n";
  const auto add_if = [&](bool differs, std::string_view key, const auto& value) {
    text += differs ? fmt::format("{} {}\n", key, value) : "";
  };
  const TableLimits usual;
  add_if(rules.wheel.zeros() != 2, "zeros", rules.wheel.zeros());
  add_if(rules.even_money == EvenMoney::partage, "even_money", "partage");
  add_if(rules.even_money == EvenMoney::prison, "even_money", "prison");
  add_if(rules.prison_zero == PrisonZero::loses, "prison_zero", "loses");
  add_if(!rules.wheel.is_fair(), "weights", fmt::format("{}", fmt::join(rules.wheel.weights(), " ")));
  add_if(rules.limits.chip != usual.chip, "chip", rules.limits.chip);
  add_if(rules.limits.min_bet != usual.min_bet, "min_bet", rules.limits.min_bet);
  add_if(rules.limits.max_bet != usual.max_bet, "max_bet", rules.limits.max_bet);
  return text;
}

}  // namespace longrun::roulette
