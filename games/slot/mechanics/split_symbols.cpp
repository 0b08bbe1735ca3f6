#include "games/slot/mechanics/split_symbols.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

constexpr std::uint32_t max_split_times = 100;
// Times the largest multiplier, this many ways still fit in 64 bits.
constexpr std::uint64_t max_split_ways = 1'000'000'000'000;

Split read_split(const FileValue& entry, const SymbolNames& names, const Mode& mode) {
  if (entry.kind() != FileValue::Kind::table) {
    entry.fail(R"(write what each split symbol counts as, as in split = { AA = { symbol = "A", times = 2 } })");
  }
  allow_in_table(entry, {"symbol", "times"});
  const FileValue& whole = entry.require("symbol", R"("A")");
  const Split split{.symbol = names.symbol(std::string(trimmed(entry.key())), entry),
                    .whole = names.symbol(whole),
                    .times = static_cast<std::uint32_t>(entry.require("times", "2").whole(1, max_split_times))};
  if (mode.pays.rule_of(split.symbol) || mode.wilds.is_wild(split.symbol)) {
    entry.fail("a split symbol pays only as the symbol that it counts as; take it out of [pays] and of the wilds");
  }
  if (!mode.pays.rule_of(split.whole) || mode.wilds.is_wild(split.whole)) {
    whole.fail("a split counts in the ways of a natural symbol; name one that has a row in [pays] and is not wild");
  }
  mode.mystery.refuse_alone(SymbolSet().set(split.symbol), entry, "a window pays");
  return split;
}

}  // namespace

std::uint32_t SplitSymbols::times(Symbol shown, Symbol whole) const {
  const auto split = symbols[shown] ? std::ranges::find(list, shown, &Split::symbol) : list.end();
  return split != list.end() && split->whole == whole ? split->times : 0;
}

std::uint32_t SplitSymbols::most_times(Symbol whole) const {
  std::uint32_t most = 1;
  for (const Split& split : list) {
    most = std::max(most, split.whole == whole ? split.times : 1);
  }
  return most;
}

Cells SplitSymbols::cells_of(Symbol whole, const Window& window) const {
  Cells cells;
  for (const Split& split : list) {
    cells |= split.whole == whole ? window.showing(split.symbol) : Cells();
  }
  return cells;
}

void SplitSymbols::read(const ModeKeys& keys, const Mode& mode) {
  const FileValue* table = keys.find("split");
  if (table == nullptr) {
    return;
  }
  if (!mode.ways.in_use()) {
    table->fail("split symbols count only in ways; set ways = true, or split = false");
  }
  for (const FileValue& entry : table->entries()) {
    const Split split = read_split(entry, keys.file.symbols, mode);
    if (symbols[split.symbol]) {
      entry.fail("this symbol is listed twice; give it one split");
    }
    Integer ways = 1;
    for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
      ways *= mode.heights.rows(reel) * split.times;
    }
    if (ways > max_split_ways) {
      entry.fail(
          fmt::format("a window of these would make more than {} ways; lower 'times'", with_commas(max_split_ways)));
    }
    symbols.set(list.emplace_back(split).symbol);
  }
}

std::string SplitSymbols::digest(const DigestText& text) const {
  std::string digest;
  for (const Split& split : list) {
    digest += fmt::format("split {} is {} of {}\n", text.symbol(split.symbol), split.times, text.symbol(split.whole));
  }
  return digest;
}

std::string SplitSymbols::words(const MachineWords& wording, const Mode& /*mode*/) const {
  std::string words;
  for (const Split& split : list) {
    words += fmt::format("In a win, a cell of {} counts as {} of {}\n", wording.symbols[split.symbol],
                         counted(split.times, "cell"), wording.symbols[split.whole]);
  }
  return words;
}

void SplitSymbols::show(ReelSymbols& shown, const Mode& /*mode*/) const {
  for (SymbolSet& on_reel : shown) {
    for (const Split& split : list) {
      on_reel[split.whole] = on_reel[split.whole] || on_reel[split.symbol];
    }
  }
}

}  // namespace longrun::slot
