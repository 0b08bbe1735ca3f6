#include "games/slot/mechanics/spin_multiplier.hpp"

#include <fmt/format.h>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void SpinMultiplier::read(const ModeKeys& keys, const Mode& /*mode*/) {
  if (const FileValue* given = keys.find_uninherited("multiplier")) {
    value = read_drawn(*given, max_multiplier);
  }
}

std::string SpinMultiplier::digest(const DigestText& /*text*/) const {
  return fmt::format("multiplier {}\n", DigestText::drawn(value));
}

std::string SpinMultiplier::words(const MachineWords& /*wording*/, const Mode& /*mode*/) const {
  return fmt::format("Every win of a spin is multiplied by {}\n", MachineWords::drawn(value));
}

void SpinMultiplier::bound(WinBound& bound, const Mode& /*mode*/) const { bound.factor *= value.largest(); }

void SpinMultiplier::open(Spin& spin, const Mode& /*mode*/) const { spin.multiplier = value.draw(spin.draws); }

// A feature's fixed multiplier is named beside each win.
}  // namespace longrun::slot
