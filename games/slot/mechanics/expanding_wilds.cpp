#include "games/slot/mechanics/expanding_wilds.hpp"

#include <fmt/format.h>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void ExpandingWilds::read(const ModeKeys& keys, const Mode& /*mode*/) { symbols = wilds_with(keys, "expand"); }

std::string ExpandingWilds::digest(const DigestText& text) const {
  return fmt::format("expand {}\n", text.symbols(symbols));
}

std::string ExpandingWilds::words(const MachineWords& wording, const Mode& /*mode*/) const {
  return fmt::format("{} covers its whole reel, though scatters and triggers under it still count\n",
                     wording.any_of(symbols));
}

void ExpandingWilds::bound(WinBound& /*bound*/, const Mode& /*mode*/) const {}

void ExpandingWilds::cover(Spin& spin, const Mode& /*mode*/) const {
  for (Cells left = spin.window.showing(symbols); left.any();) {
    const std::size_t topmost = *left.begin();
    const Cells column = spin.window.column(reel_of(topmost));
    Window& covered = spin.covered ? *spin.covered : spin.covered.emplace(spin.window);
    for (const std::size_t cell : column) {
      covered.put(cell, spin.window[topmost]);
    }
    left -= column;
  }
}

}  // namespace longrun::slot
