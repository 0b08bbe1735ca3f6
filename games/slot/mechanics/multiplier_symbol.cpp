#include "games/slot/mechanics/multiplier_symbol.hpp"

#include <fmt/format.h>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void MultiplierSymbol::read(const ModeKeys& keys, const Mode& /*mode*/) {
  const FileValue* table = keys.find("multiplier_symbol");
  if (table == nullptr) {
    return;
  }
  allow_in_table(*table, {"symbol", "values", "keep"});
  symbol = keys.file.symbols.symbol(table->require("symbol", R"("MULTIPLIER")"));
  values = read_drawn(table->require("values", "{ 2 = 60, 3 = 30, 10 = 10 }"), max_multiplier);
  keeps = read_switch(*table, "keep") && keys.role == ModeKeys::Role::feature;
}

std::string MultiplierSymbol::digest(const DigestText& text) const {
  return fmt::format("multiplier symbol {} values {}{}\n", text.symbol(*symbol), DigestText::drawn(values),
                     keeps ? " kept" : "");
}

std::string MultiplierSymbol::words(const MachineWords& wording, const Mode& /*mode*/) const {
  return fmt::format("{} carries {}; at the end of a spin their sum {} its wins but for scatters\n",
                     wording.symbols[*symbol], MachineWords::drawn(values),
                     keeps ? "joins a running total, which multiplies" : "multiplies");
}

void MultiplierSymbol::bound(WinBound& bound, const Mode& mode) const {
  bound.symbol_factor *= Integer(values.largest()) * mode.heights.cells().count() * (keeps ? max_round_steps : 1);
}

void MultiplierSymbol::land(Spin& spin, const Mode& /*mode*/) const {
  for (const std::size_t cell : spin.landed & spin.window.showing(*symbol)) {
    spin.window.set_value(cell, values.draw(spin.draws));
  }
}

void MultiplierSymbol::close(Spin& spin, const Mode& /*mode*/) const {
  if (spin.symbol_credits == 0) {
    return;
  }
  std::uint64_t sum = 0;
  for (const std::size_t cell : spin.window.showing(*symbol)) {
    sum += spin.window.value(cell);
  }
  if (sum > 0) {
    spin.closing_multiplier = keeps ? spin.memory->multiplier_total += sum : sum;
  }
}

}  // namespace longrun::slot
