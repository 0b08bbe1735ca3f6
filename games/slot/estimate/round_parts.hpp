#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "games/slot/estimate/part_rounds.hpp"
#include "games/slot/estimate/part_samples.hpp"
#include "games/slot/play/slot_game.hpp"
#include "longrun/analysis/report.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun::slot {

/// Puts a figure of a bet together from its paid spin and its features, each solved if it can be and else played by
/// itself. A feature is then measured without waiting for it, and the luck of how often it comes is no part of the
/// error. The cap is applied to the sum of the paid spin's win and the feature's, as it is in a round.
class RoundParts {
 public:
  enum class Figure : std::uint8_t { rtp, max_win_probability };

  struct Plan {
    PartSampler& sampler;
    const PartRounds& rounds;
    /// A rough figure leaves the cap out of what is solved, and serves only for its difference from another.
    bool is_rough = false;
    double confidence = 0.95;
    unsigned threads = 0;
    /// Is called on the caller's thread, with the rounds that a part has finished.
    std::function<void(const PlayedPart&, std::uint64_t)> on_progress;
  };

  /// Whether the bet has a feature that can be played by itself, in rounds that are independent.
  static bool suits(const Machine& machine, std::size_t bet);

  /// Finds which parts of the bet can be solved. It then serves for any machine with the same kinds of rules.
  RoundParts(const Machine& machine, std::size_t bet, PartSampler& sampler);

  /// It has no interval while too little has been seen to bound the rest. Throws BlockAbandoned if it is stopped.
  [[nodiscard]] Estimate estimate(const Machine& machine, Figure figure, const Plan& plan) const;

 private:
  class Sum;

  std::size_t bet_;
  bool solves_paid_win_ = true;
  bool solves_awards_ = true;
  std::vector<bool> solves_feature_;
};

/// The chance that a round reaches the cap, from the features played by themselves for about twice the work of
/// `plan.rounds` paid spins. Nothing if it is stopped, or a plain run would do as well.
std::optional<Metric> chance_of_cap(const SlotGame& game, const RunPlan& plan, double confidence);

}  // namespace longrun::slot
