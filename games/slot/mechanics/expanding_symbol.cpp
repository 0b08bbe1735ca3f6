#include "games/slot/mechanics/expanding_symbol.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

Combination ExpandingSymbol::combination(const Mode& mode, Symbol symbol, std::size_t reels) {
  const std::size_t rule = mode.pays.rule_of(symbol).value();
  const Credits pay = mode.pays.rows[rule].by_count[reels];
  if (pay == 0) {
    return {};
  }
  return {.kind = Combination::Kind::expanding_symbol,
          .rule = rule,
          .count = reels,
          .pay = saturated_product(pay, mode.lines.paths.size())};
}

void ExpandingSymbol::read(const ModeKeys& keys, const Mode& mode) {
  const FileValue* table = keys.find("expanding_symbol");
  if (table == nullptr) {
    return;
  }
  if (keys.role != ModeKeys::Role::feature) {
    table->fail("an expanding symbol is drawn at the start of a feature; move this to its [features.NAME]");
  }
  if (!mode.lines.in_use()) {
    table->fail("an expanding symbol pays on lines, and this feature has none; give it 'lines'");
  }
  choice = read_drawn_symbol(*table, keys.file.symbols);
  for (const Drawn::Entry& entry : choice->entries()) {
    if (std::ranges::count(mode.pays.rows, entry.value, &PayRow::symbol) == 0) {
      table->fail(fmt::format("{} has no pays to expand; give it a row in [pays], or take it out here",
                              in_quotes(keys.file.symbols.list()[entry.value])));
    }
  }
}

std::string ExpandingSymbol::digest(const DigestText& text) const {
  return fmt::format("expanding symbol {}\n", text.drawn_symbol(*choice));
}

std::string ExpandingSymbol::words(const MachineWords& wording, const Mode& /*mode*/) const {
  return fmt::format("One symbol, drawn at the start, also pays on every line by the reels that show it: {}\n",
                     wording.drawn_symbol(*choice));
}

void ExpandingSymbol::bound(WinBound& bound, const Mode& mode) {
  bound.symbol_wins +=
      Integer(std::ranges::max(mode.pays.rows, {}, &PayRow::largest).largest()) * mode.lines.paths.size();
}

void ExpandingSymbol::start_feature(FeatureMemory& memory, Draws& draws) const {
  memory.expanding_symbol = static_cast<Symbol>(choice->draw(draws));
}

void ExpandingSymbol::close(Spin& spin, const Mode& mode) {
  const Symbol symbol = spin.memory->expanding_symbol;
  const Cells cells = spin.paying_window().showing(symbol);
  if (const Combination won = combination(mode, symbol, cells.reel_count()); won.pay > 0) {
    spin.add(Win{.combination = won, .cells = cells, .credits = won.pay});
  }
}

}  // namespace longrun::slot
