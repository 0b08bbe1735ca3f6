#include "games/slot/mechanics/refill_strips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "engine/support/text.hpp"
#include "games/slot/file/strips.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void RefillStrips::declare(const ModeKeys& keys) {
  const FileValue* tumble = keys.find("tumble");
  if (tumble != nullptr && tumble->kind() == FileValue::Kind::table && tumble->find("reels") != nullptr) {
    strips = read_strips(*tumble->find("reels"), keys.table, keys.file.game, keys.file.symbols);
  }
}

void RefillStrips::read(const ModeKeys& keys, const Mode& mode) const {
  if (in_use() && strips.size() != mode.reel_count()) {
    keys.find("tumble")->find("reels")->fail(
        fmt::format("there are refills for {}, but the game has {}; give each reel a strip",
                    counted(strips.size(), "reel"), mode.reel_count()));
  }
}

std::string RefillStrips::digest(const DigestText& text) const {
  std::string digest;
  for (const Strip& strip : strips) {
    digest += fmt::format("refill{}\n", text.strip(strip));
  }
  return digest;
}

std::string RefillStrips::words(const MachineWords& /*wording*/, const Mode& mode) {
  return mode.independent.in_use() ? "The cells that tumble in are drawn from the refill strips\n"
                                   : "The cells that tumble in come from the refill strips, upward from one stop that "
                                     "each reel draws for the spin\n";
}

void RefillStrips::show(ReelSymbols& shown, const Mode& /*mode*/) const {
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    shown[reel] |= strips[reel].symbol_set();
  }
}

void RefillStrips::fill(Spin& spin, const Mode& mode) const {
  if (spin.tumbles == 0 || mode.independent.in_use()) {
    return;
  }
  if (!spin.refill_stops) {
    std::ranges::transform(strips, spin.refill_stops.emplace().begin(),
                           [&](const Strip& strip) { return strip.draw_stop(spin.draws); });
  }
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    std::uint32_t& stop = (*spin.refill_stops)[reel];
    const std::size_t first = cell_at(reel, spin.window.first_row(reel));
    for (auto gaps = static_cast<std::size_t>(std::popcount(spin.landed.rows_on(reel))); gaps-- > 0;) {
      spin.window.set_symbol(first + gaps, strips[reel].symbols()[stop]);
      stop = (stop == 0 ? static_cast<std::uint32_t>(strips[reel].size()) : stop) - 1;
    }
  }
}

}  // namespace longrun::slot
