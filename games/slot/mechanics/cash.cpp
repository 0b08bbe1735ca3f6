#include "games/slot/mechanics/cash.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

using WeightsByAmount = std::map<Fraction, const FileValue*>;

// TOML reads an unquoted 0.5 as the key 5 in a table 0, which here can only mean the amount.
void add_cash_amounts(const FileValue& table, const std::string& before, WeightsByAmount& weights) {
  for (const FileValue& entry : table.entries()) {
    if (entry.kind() == FileValue::Kind::table && before.empty()) {
      add_cash_amounts(entry, entry.key() + ".", weights);
      continue;
    }
    if (!weights.emplace(amount_in_key(before + entry.key(), entry), &entry).second) {
      entry.fail("this amount is listed twice; give it one weight");
    }
  }
}

}  // namespace

void Cash::read(const ModeKeys& keys, const Mode& mode) {
  const auto read_symbols = [&](const FileValue& given) {
    const SymbolSet named = keys.file.symbols.symbol_or_group(given);
    if (!keys.is_inherited("cash")) {
      mode.mystery.refuse_alone(named, given, "cash is drawn or collected");
    }
    return named;
  };
  if (const FileValue* table = keys.find("cash")) {
    allow_in_table(*table, {"symbol", "values", "collector"});
    symbols = read_symbols(table->require("symbol", R"("COIN")"));
    read_amounts(table->require("values", R"({ "0.5" = 9, 20 = 1 })"), keys.file.amounts);
    if (const FileValue* collector = table->find("collector")) {
      collectors = read_symbols(*collector);
    }
  }
  if (const FileValue* given = keys.find("cash_multiplier")) {
    multiplier = static_cast<std::uint32_t>(given->whole(1, max_multiplier));
    if (collectors.none() && !keys.is_inherited("cash_multiplier")) {
      given->fail("this multiplies what a collector wins, and these spins have none; give their [cash] a 'collector'");
    }
  }
}

void Cash::read_amounts(const FileValue& values, Amounts& reader) {
  if (values.kind() != FileValue::Kind::table) {
    amounts = {reader.bets(values)};
    return;
  }
  WeightsByAmount by_amount;
  add_cash_amounts(values, "", by_amount);
  if (by_amount.size() > max_drawn_values) {
    values.fail(fmt::format("a table of weights has at most {} entries", with_commas(max_drawn_values)));
  }
  std::vector<std::pair<std::uint32_t, const FileValue*>> weights;
  for (const auto& [amount, weight] : by_amount) {
    weights.emplace_back(amounts.size(), weight);
    amounts.push_back(reader.bets(amount, *weight));
  }
  choice = weighted_values(weights, values);
}

std::string Cash::digest(const DigestText& text) const {
  return fmt::format("cash {} amounts {} drawn {} collectors {} times {}\n", text.symbols(symbols),
                     fmt::join(amounts, ","), DigestText::drawn(choice), text.symbols(collectors), multiplier);
}

std::string Cash::words(const MachineWords& wording, const Mode& mode) const {
  const auto in_bets = [&](std::uint32_t place) { return MachineWords::decimal(amounts[place], wording.bet); };
  std::string words =
      fmt::format("{} carries cash, in bets: {}\n", wording.any_of(symbols), MachineWords::drawn(choice, in_bets));
  if (collectors.any()) {
    words += fmt::format("Each {} {}wins all the cash in view{}\n", wording.any_of(collectors),
                         mode.tumble.in_use() ? "on the last window " : "",
                         multiplier > 1 ? fmt::format(", times {}", multiplier) : "");
  }
  return words;
}

void Cash::bound(WinBound& bound, const Mode& mode) const {
  const std::size_t cells = collectors.any() ? mode.heights.cells().count() : 0;
  bound.scatter_wins +=
      Integer(mode.modifiers.has_script() ? max_spin_win : amounts.back()) * multiplier * cells * cells;
}

void Cash::land(Spin& spin, const Mode& /*mode*/) const {
  for (const std::size_t cell : (spin.landed & spin.window.showing(symbols)) - spin.window.with_cash()) {
    spin.window.set_cash(cell, amounts[choice.draw(spin.draws)]);
  }
}

void Cash::close(Spin& spin, const Mode& /*mode*/) const {
  const Cells cells = spin.window.with_cash();
  Credits sum = 0;
  for (const std::size_t cell : collectors.any() ? cells : Cells()) {
    sum = saturated_sum(sum, spin.window.cash(cell));
  }
  const Combination won{.kind = Combination::Kind::cash, .pay = saturated_product(sum, multiplier)};
  for (const std::size_t cell : sum > 0 ? spin.window.showing(collectors) : Cells()) {
    spin.add(Win{.combination = won, .cells = cells | Cells::only(cell), .credits = won.pay});
  }
}

}  // namespace longrun::slot
