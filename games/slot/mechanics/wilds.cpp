#include "games/slot/mechanics/wilds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_wilds = 16;

std::span<const FileValue> wild_tables(const ModeKeys& keys) {
  return one_or_more_tables(keys.find("wild"), max_wilds);
}

Wild read_wild(const FileValue& table, const SymbolNames& names, const Mode& mode) {
  allow_in_table(table, {"symbol", "multiplier", "compound", "except", "expand", "sticky"});
  const FileValue& symbol = table.require("symbol", R"("WILD")");
  Wild wild{.symbol = names.symbol(symbol), .multipliers = std::vector(mode.reel_count(), Drawn(1))};
  if (mode.wilds.is_wild(wild.symbol)) {
    symbol.fail("this wild is listed twice; give it one table");
  }
  if (wild.symbol == mode.multiplier_symbol.symbol) {
    symbol.fail("a wild cannot also be the multiplier symbol; give the wild a 'multiplier' of its own");
  }
  if (const FileValue* multiplier = table.find("multiplier")) {
    wild.multipliers = read_drawn_by_reel(*multiplier, mode.reel_count(), max_multiplier);
  }
  if (const FileValue* except = table.find("except")) {
    for (const FileValue& item : except->list(0, max_symbols)) {
      wild.except |= names.symbol_or_group(item);
    }
  }
  return wild;
}

// Of `wild_combine` and `compound`, one that a feature restates overrules one that it inherits.
Wilds::Combine read_combine(const ModeKeys& keys) {
  const FileValue* combine = keys.find("wild_combine");
  const FileValue* compound = nullptr;
  for (const FileValue& table : wild_tables(keys)) {
    compound = table.find("compound") != nullptr ? table.find("compound") : compound;
  }
  if (compound != nullptr && combine != nullptr && keys.depth_of("wild") == keys.depth_of("wild_combine")) {
    compound->fail(R"(compound = true is the same as wild_combine = "product"; keep only one of the two keys)");
  }
  if (combine != nullptr && (compound == nullptr || keys.depth_of("wild") > keys.depth_of("wild_combine"))) {
    return static_cast<Wilds::Combine>(combine->choice({"largest", "product", "sum"}));
  }
  const std::size_t compounding = wilds_with(keys, "compound").count();
  if (compound != nullptr && compounding > 0 && compounding < wild_tables(keys).size()) {
    compound->fail(R"(all wilds combine in one way; remove 'compound', and set wild_combine = "product" for them all)");
  }
  return compounding > 0 ? Wilds::Combine::product : Wilds::Combine::largest;
}

}  // namespace

SymbolSet wilds_with(const ModeKeys& keys, std::string_view key) {
  SymbolSet symbols;
  for (const FileValue& table : wild_tables(keys)) {
    symbols.set(keys.file.symbols.symbol(*table.find("symbol")), read_switch(table, key));
  }
  return symbols;
}

SymbolSet Wilds::standing_for(Symbol symbol) const {
  SymbolSet found;
  for (const Wild& wild : list) {
    found.set(wild.symbol, wild.stands_for[symbol]);
  }
  return found;
}

std::uint64_t Wilds::factor(const Window& window, Cells wilds) const {
  std::uint64_t joined = 0;
  for (const std::size_t cell : wilds& window.multiplying()) {
    joined = join(joined, window.value(cell));
  }
  return factor(joined);
}

std::uint64_t Wilds::largest_factor(std::size_t count) const {
  std::uint32_t largest = 1;
  for (const Wild& wild : list) {
    for (const Drawn& multiplier : wild.multipliers) {
      largest = std::max(largest, multiplier.largest());
    }
  }
  std::uint64_t joined = 0;
  for (std::size_t wild = 0; wild < count; ++wild) {
    joined = join(joined, largest);
  }
  return factor(joined);
}

void Wilds::read(const ModeKeys& keys, const Mode& mode) {
  for (const FileValue& table : wild_tables(keys)) {
    symbols.set(list.emplace_back(read_wild(table, keys.file.symbols, mode)).symbol);
  }
  SymbolSet ordinary = ~(symbols | mode.scatters.symbols()) & keys.file.symbols.all();
  if (mode.multiplier_symbol.in_use()) {
    ordinary.reset(*mode.multiplier_symbol.symbol);
  }
  all_stand_for = in_use() ? ordinary : SymbolSet();
  for (Wild& wild : list) {
    wild.except &= ordinary;
    wild.stands_for = ordinary & ~wild.except;
    all_stand_for &= wild.stands_for;
    for (const std::size_t symbol : members_of(wild.stands_for | symbols)) {
      continued_runs[wild.symbol] |= folded_bit(symbol);
    }
  }
  combine = read_combine(keys);
  const auto largest = static_cast<std::uint32_t>(largest_factor(1));
  multiplies = largest > 1;
  const std::vector at_largest(mode.reel_count(), Drawn(largest));
  const bool is_shared = !multiplies || std::ranges::count(list, at_largest, &Wild::multipliers) == std::ssize(list);
  shared_multiplier = is_shared ? largest : 0;
  combine = multiplies ? combine : Combine::largest;
}

std::string Wilds::digest(const DigestText& text) const {
  std::string digest;
  for (const Wild& wild : list) {
    const std::string multipliers = DigestText::by_reel(wild.multipliers);
    digest += fmt::format("wild {}{}\n", text.symbol(wild.symbol),
                          wild.except.any() ? " except " + text.symbols(wild.except) : "");
    digest += multipliers == "1" ? "" : fmt::format("wild multiplier {}\n", multipliers);
  }
  constexpr std::array by_combine{"", "wild compound\n", "wild sum\n"};
  return digest + by_combine.at(static_cast<std::size_t>(combine));
}

std::string Wilds::words(const MachineWords& wording, const Mode& mode) const {
  std::string words;
  for (const Wild& wild : list) {
    const SymbolSet except = wild.except | (mode.scatters.symbols() & ~symbols);
    const std::string multipliers = MachineWords::by_reel(wild.multipliers);
    words += fmt::format("{} stands for any symbol{}{}\n", wording.symbols[wild.symbol],
                         except.any() ? " but " + wording.any_of(except, ", ") : "",
                         multipliers == "1" ? "" : ", and multiplies the win by " + multipliers);
  }
  constexpr std::array by_combine{"Of several wilds in a win, the largest multiplier counts\n",
                                  "The multipliers of several wilds in a win multiply\n",
                                  "The multipliers of several wilds in a win add up\n"};
  return words + (multiplies ? by_combine.at(static_cast<std::size_t>(combine)) : "");
}

// The way of paying knows how many wilds a win has room for, and asks for their `largest_factor`.
void Wilds::bound(WinBound& /*bound*/, const Mode& /*mode*/) const {}

void Wilds::land(Spin& spin, const Mode& /*mode*/) const {
  const Cells cells = spin.landed & spin.window.showing(symbols);
  if (shared_multiplier > 0) {
    spin.window.set_values(cells, shared_multiplier);
    return;
  }
  for (const std::size_t cell : cells) {
    spin.window.set_value(cell, of(spin.window.symbol(cell)).multipliers[reel_of(cell)].draw(spin.draws));
  }
}

}  // namespace longrun::slot
