#pragma once

#include <string>
#include <vector>

#include "engine/support/text.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

struct NamedSpin {
  const Mode* mode = nullptr;
  /// Such as "paid spin" or "feature 'free'".
  std::string name;
};

/// Each kind of spin that a round of this bet can play.
inline std::vector<NamedSpin> spins_in_reach(const Machine& machine, const Bet& bet) {
  std::vector<NamedSpin> spins;
  if (!bet.bought) {
    spins.push_back({&bet.paid_spin, "paid spin"});
  }
  const std::vector<bool> in_reach = machine.features_in_reach(bet);
  for (std::size_t place = 0; place < in_reach.size(); ++place) {
    if (const Feature& feature = machine.features[place]; in_reach[place] && feature.any_mode() != nullptr) {
      spins.push_back({feature.any_mode(), "feature " + in_quotes(feature.name)});
    }
  }
  return spins;
}

}  // namespace longrun::slot
