#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "games/slot/features/prize.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

/// Free spins, with rules of their own.
struct Spins {
  static constexpr std::string_view kind_name = "spins";
  static constexpr std::string_view award_noun = "free spin";

  Mode mode;
  /// The feature ends after this many spins in all.
  std::uint64_t max_spins = UINT64_MAX;

  void read(const ModeKeys& keys);
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  static std::span<const Prize> prize_list() { return {}; }

  template <class Round>
  void play(Round& round, const Award& award) const {
    FeatureMemory memory = round.start_spins(mode);
    std::uint64_t awarded = std::min<std::uint64_t>(award.count, max_spins);
    for (std::uint64_t spin = 1; spin <= awarded && !round.is_over(); ++spin) {
      round.begin_step(spin, awarded);
      awarded = std::min(awarded + round.spin(mode, memory, award.feature), max_spins);
    }
  }
};

}  // namespace longrun::slot
