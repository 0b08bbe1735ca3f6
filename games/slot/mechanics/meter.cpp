#include "games/slot/mechanics/meter.hpp"

#include <fmt/format.h>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void Meter::read(const ModeKeys& keys, const Mode& mode) {
  if (const FileValue* table = keys.role == ModeKeys::Role::feature ? keys.find_uninherited("meter") : nullptr) {
    if (mode.script.in_use()) {
      table->fail(R"(a script's feature has no meter; give it to one with kind = "spins")");
    }
    symbols = keys.file.symbols.symbol_or_group(table->require("symbol", R"("WILD")"));
    mode.mystery.refuse_alone(symbols, *table->find("symbol"), "a meter counts");
  }
}

std::string Meter::digest(const DigestText& text) const { return fmt::format("meter {}\n", text.symbols(symbols)); }

std::string Meter::words(const MachineWords& wording, const Mode& mode) const {
  return fmt::format("Each {} {}adds 1 to a meter\n", wording.any_of(symbols),
                     mode.tumble.in_use() ? "on the last window " : "");
}

void Meter::close(Spin& spin, const Mode& /*mode*/) const {
  spin.metered = static_cast<std::uint32_t>(spin.window.showing(symbols).count());
}

}  // namespace longrun::slot
