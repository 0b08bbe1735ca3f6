#include "games/slot/file/pay_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "engine/support/text.hpp"
#include "games/slot/file/limits.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_patterns = 1000;
constexpr std::int64_t largest_multiplier = 1'000'000;

void refuse_if_top_level(const FileValue& entry) {
  constexpr std::array keys{"reels", "weights", "rows", "lines", "ways", "bet", "max_win", "name"};
  if (entry.kind() != FileValue::Kind::table && std::ranges::find(keys, entry.key()) != keys.end()) {
    entry.fail(fmt::format("{} does not belong to this table; move it above the first [table] of the file",
                           in_quotes(entry.key())));
  }
}

std::uint64_t read_pay(const FileValue& value) {
  if (value.kind() == FileValue::Kind::other) {
    value.fail(
        "write a whole number, with no decimal point; if a line pay is a fraction, multiply it, the other line "
        "pays and 'bet' by 10 or 100");
  }
  return static_cast<std::uint64_t>(value.whole(0, max_spin_win));
}

std::uint64_t read_scatter_pay(const FileValue& value) {
  if (value.kind() == FileValue::Kind::other) {
    value.fail("a scatter pays a whole number of bets; write one, with no decimal point");
  }
  return read_pay(value);
}

// A value for every count from 0 to `most`. A count with no entry takes the next lower entry.
std::vector<std::uint64_t> read_by_count(const FileValue& table, std::size_t most, std::string_view why_no_more,
                                         std::uint64_t (*read_value)(const FileValue&)) {
  if (table.kind() != FileValue::Kind::table) {
    table.fail("write a value for each count, as in { 3 = 10, 4 = 50, 5 = 125 }");
  }
  std::map<std::size_t, std::uint64_t> entries;
  for (const FileValue& entry : table.entries()) {
    refuse_if_top_level(entry);
    const std::string& key = entry.key();
    std::size_t count = 0;
    std::from_chars(key.data(), key.data() + key.size(), count);
    if (count == 0 || key != std::to_string(count)) {
      entry.fail(fmt::format("{} is not a count; write a number from 1 to {}", in_quotes(key), most));
    }
    if (count > most) {
      entry.fail(fmt::format("{}; write a count from 1 to {}", why_no_more, most));
    }
    entries[count] = read_value(entry);
  }
  std::vector<std::uint64_t> values(most + 1);
  for (std::size_t count = 1; count <= most; ++count) {
    values[count] = entries.contains(count) ? entries[count] : values[count - 1];
  }
  return values;
}

std::vector<std::uint64_t> read_by_scatters(const FileValue& table, const Machine& machine,
                                            std::uint64_t (*read_value)(const FileValue&)) {
  const std::size_t places = machine.reel_count() * machine.rows;
  return read_by_count(table, places, "the window shows " + counted(places, "symbol"), read_value);
}

std::vector<std::size_t> read_same(const FileValue& list, std::size_t reel_count) {
  std::set<std::size_t> reels;
  for (const FileValue& item : list.list(2, std::max<std::size_t>(reel_count, 2))) {
    const auto reel = static_cast<std::size_t>(item.whole(1, static_cast<std::int64_t>(reel_count)));
    if (!reels.insert(reel - 1).second) {
      item.fail(fmt::format("reel {} is listed twice; list each reel once", reel));
    }
  }
  return {reels.begin(), reels.end()};
}

Pattern read_pattern(const FileValue& table, std::size_t reel_count, const SymbolNames& names) {
  allow_in_table(table, {"name", "match", "pay", "any_order", "same"});
  const FileValue& match = table.require("match", R"(["A", "A", "*"])");
  if (const std::size_t count = match.list(0, SIZE_MAX).size(); count != reel_count) {
    match.fail(fmt::format(R"(this has {}, but the game has {}; give each reel a symbol, a group or "*")",
                           counted(count, "item"), counted(reel_count, "reel")));
  }
  Pattern pattern{.any_order = read_switch(table, "any_order"), .pay = read_pay(table.require("pay", "10"))};
  for (const FileValue& item : match.list(reel_count, reel_count)) {
    pattern.match.push_back(symbol_name(item) == "*" ? SymbolSet() : names.symbol_or_group(item));
    pattern.name += (pattern.name.empty() ? "" : " ") + symbol_name(item);
  }
  if (const FileValue* same = table.find("same")) {
    if (pattern.any_order) {
      same->fail("a pattern in any order has no fixed reels; keep either 'same' or 'any_order'");
    }
    pattern.same = read_same(*same, reel_count);
    pattern.name += ", same on reels";
    std::ranges::for_each(pattern.same, [&](std::size_t reel) { pattern.name += fmt::format(" {}", reel + 1); });
  }
  pattern.name += pattern.any_order ? " in any order" : "";
  if (const FileValue* name = table.find("name"); name != nullptr && !trimmed(name->text()).empty()) {
    pattern.name = name->text();
  }
  return pattern;
}

// The names of the outcomes that are not patterns.
std::set<std::string> names_of_runs(const SymbolNames& names, std::size_t reel_count) {
  std::set<std::string> taken{"No win"};
  for (const std::string& symbol : names.list()) {
    for (std::size_t count = 1; count <= reel_count; ++count) {
      taken.insert(fmt::format("{} of {}", count, symbol));
    }
  }
  return taken;
}

}  // namespace

std::vector<RunPay> read_pays(const FileValue& table, const Machine& machine, SymbolNames& names) {
  std::vector<RunPay> pays;
  for (const FileValue& row : table.entries()) {
    refuse_if_top_level(row);
    RunPay run{.symbol = names.add(std::string(trimmed(row.key())), row)};
    if (std::ranges::find(pays, run.symbol, &RunPay::symbol) != pays.end()) {
      row.fail("this symbol is listed twice; give it one row");
    }
    std::ranges::copy(
        read_by_count(row, machine.reel_count(), "the game has " + counted(machine.reel_count(), "reel"), read_pay),
        run.by_length.begin());
    if (std::ranges::max(run.by_length) > 0) {
      pays.push_back(run);
    }
  }
  return pays;
}

std::vector<Pattern> read_patterns(const FileValue& list, const Machine& machine, const SymbolNames& names) {
  std::vector<Pattern> patterns;
  std::set<std::string> taken =
      machine.base.pays.empty() ? std::set<std::string>{"No win"} : names_of_runs(names, machine.reel_count());
  for (const FileValue& table : list.list(0, max_patterns)) {
    Pattern& pattern = patterns.emplace_back(read_pattern(table, machine.reel_count(), names));
    const std::string name = pattern.name;
    for (int repeat = 2; !taken.insert(pattern.name).second; ++repeat) {
      pattern.name = fmt::format("{} ({})", name, repeat);
    }
  }
  return patterns;
}

Wild read_wild(const FileValue& table, const SymbolNames& names) {
  allow_in_table(table, {"symbol", "multiplier", "compound", "except"});
  Wild wild{.symbol = names.symbol(table.require("symbol", R"("WILD")")), .multiplier = read_multiplier(table)};
  wild.compound = read_switch(table, "compound") && wild.multiplier > 1;
  wild.stands_for.set();
  if (const FileValue* except = table.find("except")) {
    for (const FileValue& item : except->list(0, max_symbols)) {
      wild.stands_for &= ~names.symbol_or_group(item);
    }
  }
  return wild;
}

void settle_wild(Mode& mode, std::size_t symbol_count) {
  if (!mode.wild) {
    return;
  }
  mode.wild->stands_for &= SymbolSet().set() >> (max_symbols - symbol_count);
  mode.wild->stands_for.reset(mode.wild->symbol);
  if (mode.scatter) {
    mode.wild->stands_for.reset(mode.scatter->symbol);
  }
}

Scatter read_scatter(const FileValue& table, const Machine& machine, const SymbolNames& names) {
  allow_in_table(table, {"symbol", "pays"});
  const FileValue* pays = table.find("pays");
  return {.symbol = names.symbol(table.require("symbol", R"("BONUS")")),
          .pays = pays != nullptr ? read_by_scatters(*pays, machine, read_scatter_pay)
                                  : std::vector<std::uint64_t>((machine.reel_count() * machine.rows) + 1)};
}

std::vector<std::uint32_t> read_awards(const FileValue& table, const Machine& machine) {
  const std::vector<std::uint64_t> spins = read_by_scatters(table, machine, [](const FileValue& value) {
    return static_cast<std::uint64_t>(value.whole(0, max_mean_free_spins));
  });
  if (std::ranges::max(spins) == 0) {
    table.fail("no count of scatters wins a free spin; write one, as in { 3 = 10 }");
  }
  return {spins.begin(), spins.end()};
}

std::uint64_t read_multiplier(const FileValue& table) {
  const FileValue* value = table.find("multiplier");
  return value != nullptr ? static_cast<std::uint64_t>(value->whole(1, largest_multiplier)) : 1;
}

bool read_switch(const FileValue& table, std::string_view key) {
  const FileValue* value = table.find(key);
  return value != nullptr && value->truth();
}

void allow_in_table(const FileValue& table, const std::vector<std::string>& keys) {
  for (const FileValue& entry : table.entries()) {
    if (std::ranges::find(keys, entry.key()) == keys.end()) {
      refuse_if_top_level(entry);
    }
  }
  table.allow_only(keys);
}

}  // namespace longrun::slot
