#include "games/slot/mechanics/expanding_symbol.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {
namespace {

// A row of pays with a like name that is on no reel is the likelier slip.
void refuse_misspelt_row(const ModeKeys& keys, const Mode& mode, const std::string& unpaid) {
  SymbolSet shown;
  for (const std::vector<Strip>& strips : mode.reels.sets) {
    std::ranges::for_each(strips, [&](const Strip& strip) { shown |= strip.symbol_set(); });
  }
  for (const PayRow& pay : mode.pays.rows) {
    const std::string& name = keys.file.symbols.list()[pay.symbol];
    if (!shown[pay.symbol] && !nearest_name(name, {unpaid}).empty()) {
      throw InputError(fmt::format("{}: the symbol {} is on no reel, and {} has no pays to expand; spell the two alike",
                                   keys.file.symbols.places()[pay.symbol], in_quotes(name), in_quotes(unpaid)));
    }
  }
}

}  // namespace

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
      const std::string& name = keys.file.symbols.list()[entry.value];
      refuse_misspelt_row(keys, mode, name);
      table->fail(in_quotes(name) + " has no pays to expand; give it a row in [pays], or take it out here");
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
