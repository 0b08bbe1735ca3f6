#include "games/slot/machine/largest_counts.hpp"

#include <algorithm>

namespace longrun::slot {

std::size_t LargestCounts::of_win(Symbol symbol) const {
  const SymbolSet natural = SymbolSet().set(symbol);
  const bool is_run_of_wilds = mode_.lines.in_use() && mode_.wilds.is_wild(symbol);
  const SymbolSet members = is_run_of_wilds ? mode_.wilds.symbols : natural | mode_.wilds.standing_for(symbol);
  if (mode_.anywhere.in_use() || mode_.clusters.in_use()) {
    return in_window(natural) > 0 ? in_window(members) : 0;
  }
  std::size_t longest = longest_run(symbol, members, false);
  if (mode_.lines.both_directions) {
    longest = std::max(longest, longest_run(symbol, members, true));
  }
  // An expanding symbol pays by the reels that show it, next to each other or not.
  std::size_t reels = 0;
  for (std::size_t reel = 0; mode_.expanding_symbol.in_use() && reel < mode_.reel_count(); ++reel) {
    reels += can_show(reel, natural) ? 1U : 0U;
  }
  return std::max(longest, reels);
}

std::size_t LargestCounts::in_window(const SymbolSet& symbols) const {
  std::size_t cells = 0;
  for (std::size_t reel = 0; reel < mode_.reel_count(); ++reel) {
    cells += on_reel(reel, symbols);
  }
  return cells;
}

// A mystery symbol never shows as itself.
SymbolSet LargestCounts::landing_as(SymbolSet symbols) const {
  if (const std::optional<Symbol>& mystery = mode_.mystery.symbol) {
    symbols.set(*mystery,
                std::ranges::any_of(mode_.mystery.reveals.entries(),
                                    [&](const Drawn::Entry& revealed) -> bool { return symbols[revealed.value]; }));
  }
  return symbols;
}

bool LargestCounts::can_show(std::size_t reel, const SymbolSet& symbols) const {
  return (shown_[reel] & landing_as(symbols)).any();
}

std::size_t LargestCounts::on_reel(std::size_t reel, const SymbolSet& symbols) const {
  const std::size_t rows = mode_.heights.rows(reel);
  // Where a window is not a piece of its strips, it can gather any symbols. Wilds that stick or expand can fill a reel.
  const bool gathers =
      mode_.tumble.in_use() || mode_.independent.in_use() || mode_.top_row.in_use() || mode_.modifiers.in_use();
  if (can_show(reel, gathers ? symbols : symbols & (mode_.sticky_wilds.symbols | mode_.expanding_wilds.symbols))) {
    return rows;
  }
  const SymbolSet landing = landing_as(symbols);
  std::size_t most = 0;
  for (const std::vector<Strip>& strips : mode_.reels.sets) {
    std::size_t showing = 0;
    for (std::size_t stop = 0; stop < strips[reel].size() + rows; ++stop) {
      showing += landing[strips[reel].at(stop)] ? 1U : 0U;
      showing -= stop >= rows && landing[strips[reel].at(stop - rows)] ? 1U : 0U;
      most = std::max(most, showing);
    }
  }
  return most;
}

std::size_t LargestCounts::longest_run(Symbol symbol, const SymbolSet& members, bool from_right) const {
  std::size_t length = 0;
  bool has_natural = false;
  for (; length < mode_.reel_count(); ++length) {
    const std::size_t reel = from_right ? mode_.reel_count() - 1 - length : length;
    if (!can_show(reel, members)) {
      break;
    }
    has_natural = has_natural || can_show(reel, SymbolSet().set(symbol));
  }
  return has_natural ? length : 0;
}

}  // namespace longrun::slot
