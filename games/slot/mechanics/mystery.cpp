#include "games/slot/mechanics/mystery.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void Mystery::refuse_alone(const SymbolSet& named, const FileValue& given, std::string_view event) const {
  if (symbol && named == SymbolSet().set(*symbol)) {
    given.fail(fmt::format("a mystery symbol is revealed before {}; name the symbol that it reveals", event));
  }
}

void Mystery::read(const ModeKeys& keys, const Mode& /*mode*/) {
  const FileValue* table = keys.find("mystery");
  if (table == nullptr) {
    return;
  }
  allow_in_table(*table, {"symbol", "reveals"});
  symbol = keys.file.symbols.symbol(table->require("symbol", R"("MYSTERY")"));
  const FileValue& given = table->require("reveals", "{ A = 3, K = 5 }");
  reveals = read_drawn_symbol(given, keys.file.symbols);
  if (std::ranges::count(reveals.entries(), *symbol, &Drawn::Entry::value) > 0) {
    given.fail("a mystery symbol cannot reveal itself; take it out of this table");
  }
}

std::string Mystery::digest(const DigestText& text) const {
  return fmt::format("mystery {} reveals {}\n", text.symbol(*symbol), text.drawn_symbol(reveals));
}

std::string Mystery::words(const MachineWords& wording, const Mode& /*mode*/) const {
  return fmt::format("Every {} of a spin turns into one symbol: {}\n", wording.symbols[*symbol],
                     wording.drawn_symbol(reveals));
}

void Mystery::bound(WinBound& /*bound*/, const Mode& /*mode*/) const {}

void Mystery::show(ReelSymbols& shown, const Mode& /*mode*/) const {
  for (SymbolSet& on_reel : shown) {
    on_reel |= on_reel[*symbol] ? drawn_symbols(reveals) : SymbolSet();
  }
}

void Mystery::open(Spin& spin, const Mode& /*mode*/) const {
  spin.mystery_symbol = static_cast<Symbol>(reveals.draw(spin.draws));
}

void Mystery::land(Spin& spin, const Mode& /*mode*/) const {
  const Cells cells = spin.landed & spin.window.showing(*symbol);
  spin.revealed = (spin.revealed - spin.landed) | cells;
  for (const std::size_t cell : cells) {
    spin.window.set_symbol(cell, spin.mystery_symbol);
  }
}

}  // namespace longrun::slot
