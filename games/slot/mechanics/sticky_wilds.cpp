#include "games/slot/mechanics/sticky_wilds.hpp"

#include <fmt/format.h>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void StickyWilds::read(const ModeKeys& keys, const Mode& /*mode*/) {
  symbols = wilds_with(keys, "sticky") & (keys.role == ModeKeys::Role::feature ? ~SymbolSet() : SymbolSet());
}

void StickyWilds::check(const ModeKeys& keys, const Mode& mode) {
  if (mode.tumble.in_use()) {
    keys.value_or_table("wild").fail("sticky wilds do not go with tumbles; set tumble = false in this feature");
  }
  if (mode.heights.are_drawn()) {
    keys.value_or_table("wild").fail("sticky wilds do not go with changing heights; give this feature 'rows'");
  }
}

std::string StickyWilds::digest(const DigestText& text) const {
  return fmt::format("sticky {}\n", text.symbols(symbols));
}

std::string StickyWilds::words(const MachineWords& wording, const Mode& /*mode*/) const {
  return fmt::format("{} stays in its cell until the feature ends\n", wording.any_of(symbols));
}

void StickyWilds::bound(WinBound& /*bound*/, const Mode& /*mode*/) const {}

void StickyWilds::land(Spin& spin, const Mode& /*mode*/) const {
  FeatureMemory& memory = *spin.memory;
  for (const std::size_t cell : spin.window.showing(symbols) - memory.sticky_cells) {
    memory.stuck.copy(cell, spin.window, cell);
    memory.sticky_cells |= Cells::only(cell);
  }
  for (const std::size_t cell : memory.sticky_cells) {
    spin.window.copy(cell, memory.stuck, cell);
  }
}

}  // namespace longrun::slot
