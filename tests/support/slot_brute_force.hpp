#pragma once

// A second reading of the slot format that shares no code with the product. It tries every stop, every way and every
// meaning of every wild.

#include "tests/support/slot_sketch.hpp"

namespace longrun::sketch {

struct SpinCase {
  std::vector<std::uint32_t> stops;
  double chance = 1;
  std::uint64_t credits = 0;
  std::uint64_t award = 0;
};

/// Every combination of stops of the paid spin, or of a free one.
std::vector<SpinCase> all_spins(const Slot& slot, bool is_free);

double mean_award(const std::vector<SpinCase>& spins);

struct RoundFigures {
  /// In bets.
  double mean = 0;
  double variance = 0;
  double base_hit_chance = 0;
  double feature_chance = 0;
  /// The chance of each win in credits. A win above `ceiling` is counted as that.
  std::map<std::uint64_t, double> wins;
  std::uint64_t ceiling = UINT64_MAX;
};

RoundFigures round_figures(const Slot& slot);

}  // namespace longrun::sketch
