#pragma once

#include <optional>
#include <stop_token>

#include "games/slot/exact/hits.hpp"
#include "games/slot/exact/round_distribution.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

struct ModeSolution {
  const ClassicSpin* mode = nullptr;
  Integer cycle;
  /// Scatter pays included. Absent if the patterns are too tangled.
  std::optional<Hits> hits;
  std::vector<Integer> scatter_counts;
  /// Absent if the game is too large.
  std::optional<SpinDistribution> distribution;
  /// How many spins of this mode a round has on average, before any cap.
  Fraction spins_a_round = 1;

  /// What a combination that has these hits adds to a round, in credits, before any cap.
  [[nodiscard]] Fraction mean_win(const Combination& combination, const Integer& hit_count) const;
  /// The same for all combinations, or all of one kind.
  [[nodiscard]] std::optional<Fraction> mean_win(std::optional<Combination::Kind> kind = std::nullopt) const;
};

/// All that can be worked out about a machine. It refers to the game, which must outlive it.
struct Solution {
  /// Once a stop is requested, it gives up the distributions.
  explicit Solution(const SlotGame& solved, const std::stop_token& stop = {}, bool lists_wins = false);

  const SlotGame& game;
  const Machine& machine;
  ModeSolution base;
  std::optional<ModeSolution> free;
  std::optional<RoundDistribution> round;

  /// In credits.
  [[nodiscard]] std::optional<Fraction> mean_before_cap() const;
  [[nodiscard]] std::optional<Exact> mean() const;

  /// Before any cap. It is infinite if there is no limit.
  [[nodiscard]] std::optional<double> largest_round() const;

  /// The chance that the paid spin awards free spins, whether or not a cap then ends the round.
  [[nodiscard]] Fraction trigger_chance() const;
};

}  // namespace longrun::slot
