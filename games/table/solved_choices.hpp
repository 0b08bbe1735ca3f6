#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "longrun/analysis/simulation.hpp"
#include "longrun/games/narrator.hpp"

namespace longrun {

/// A solved way to play a bet, for a player who cannot cover all that the best play may stake.
struct ShortPlay {
  Experiment experiment;
  std::shared_ptr<const Narrator> narrator;
};

/// A `Ruleset` is also this if it finds its best play by solving its choices.
class SolvedChoices {
 public:
  virtual ~SolvedChoices() = default;

  /// Does now, on these threads, any long solving that the bet's first use would do unseen.
  virtual void solve_ahead(const std::string& bet, unsigned threads,
                           const std::function<void(std::uint64_t, std::uint64_t)>& on_progress) const = 0;
  /// Each has a lower `max_stake` than the one before, and the first a lower one than the best play.
  [[nodiscard]] virtual std::vector<ShortPlay> short_plays(const std::string& bet) const = 0;
};

}  // namespace longrun
