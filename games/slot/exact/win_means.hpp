#pragma once

#include <map>

#include "games/slot/exact/spin_outcome.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// The mean number of some wins in a spin, and the mean of their `Win::credits`.
struct WinMeans {
  Fraction count;
  Fraction credits;
};

using WinsByPay = std::map<PayKey, WinMeans>;

/// Adds `share` times the others.
inline void mix_wins(WinsByPay& wins, const WinsByPay& others, const Fraction& share) {
  for (const auto& [key, means] : others) {
    wins[key].count += share * means.count;
    wins[key].credits += share * means.credits;
  }
}

}  // namespace longrun::slot
