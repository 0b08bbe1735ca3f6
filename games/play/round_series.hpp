#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

#include "games/play/narrator.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// What some rounds of one bet came to.
struct RoundTotals {
  std::uint64_t games = 0;
  std::uint64_t wins = 0;
  /// All that came back, in bets.
  Fraction returned;

  void add(const RoundTrace& trace);
  RoundTotals& operator+=(const RoundTotals& other);
};

/// The rounds of the run with this seed, told one after another. The narrator must outlive it.
class RoundSeries {
 public:
  /// Is given each round's number, from 1, and its trace.
  using Listener = std::function<void(std::uint64_t, const RoundTrace&)>;

  /// `first_round` is from 1.
  RoundSeries(const Narrator& narrator, std::uint64_t seed, std::uint64_t first_round = 1);

  RoundTrace next();

  /// Plays a batch, or as much of it as comes before `stop` is set.
  RoundTotals play(std::uint64_t rounds, const Listener& listen = {}, const std::atomic<bool>* stop = nullptr);

  /// For the free spins of a round whose stops were given.
  [[nodiscard]] Draws& draws() const { return *draws_; }

 private:
  const Narrator& narrator_;
  std::uint64_t seed_;
  std::uint64_t rounds_before_;
  std::unique_ptr<Draws> draws_;
};

/// The totals of a run's first rounds, untold and at the simulator's speed.
RoundTotals play_untold(const Experiment& experiment, const RunPlan& plan, const RunControl& control = {});

/// Adds the table `totals`, and the metrics `rtp` and `hit_frequency` beside the model's exact values.
void add_totals(Report& report, const RoundTotals& totals, const Model& model);

}  // namespace longrun
