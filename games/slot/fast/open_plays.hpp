#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "games/slot/fast/feature_player.hpp"
#include "games/slot/fast/lanes/passes.hpp"

namespace longrun::slot {

/// A play that goes on for longer is left to the rules.
inline constexpr std::uint32_t max_steps_in_lanes = 10'000;

/// The plays of a feature that go on, each in a lane of a batch, at its next step.
class OpenPlays {
 public:
  OpenPlays(lanes::BatchSpins& spins, const lanes::Passes& passes) : spins_(spins), passes_(passes) {}

  [[nodiscard]] std::size_t count() const { return spins_.count; }
  [[nodiscard]] std::size_t play_in(std::size_t lane) const { return plays_[lane]; }

  /// Returns the play's lane.
  std::size_t add(std::size_t play, std::uint32_t round, std::uint32_t step) {
    const std::size_t lane = spins_.count++;
    plays_[lane] = static_cast<std::uint16_t>(play);
    spins_.rounds[lane] = round;
    spins_.steps[lane] = step;
    return lane;
  }

  /// Ends the plays whose lanes are 0 in `goes_on`. The others move down, in these planes too, and take so many steps.
  void keep(lanes::Plane& goes_on, std::span<const std::span<lanes::Plane>> planes, std::uint32_t steps) {
    lanes::LaneList list;
    const std::span<const std::uint16_t> kept =
        passes_.keep(std::array{std::span(&goes_on, 1)}, goes_on, spins_.count, planes, list);
    for (std::size_t lane = 0; kept.size() < spins_.count && lane < kept.size(); ++lane) {
      const std::size_t from = kept[lane];
      plays_[lane] = plays_[from];
      spins_.rounds[lane] = spins_.rounds[from];
      spins_.steps[lane] = spins_.steps[from];
    }
    spins_.count = kept.size();
    for (std::uint32_t& step : std::span(spins_.steps).first(kept.size())) {
      step += steps;
    }
  }

  /// Ends them all, as unfinished.
  void give_up(std::span<FeaturePlay> plays) {
    for (const std::size_t play : std::span(plays_).first(std::exchange(spins_.count, 0))) {
      plays[play].is_finished = false;
    }
  }

 private:
  lanes::BatchSpins& spins_;
  const lanes::Passes& passes_;
  lanes::LaneList plays_{};
};

}  // namespace longrun::slot
