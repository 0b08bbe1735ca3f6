#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "games/slot/estimate/round_parts.hpp"
#include "games/slot/tune/design.hpp"
#include "games/slot/tune/targets.hpp"

namespace longrun::slot::tune {

/// A value for each target. One that cannot be found, as for reels whose features never end, is NaN.
using Values = std::vector<double>;

/// Its exact value, or else its estimate.
inline std::optional<double> figure_of(const Metric& metric) {
  return metric.exact ? metric.exact->value : metric.observed;
}

/// Finds the targets' figures for designs. Each is solved at the cheapest level that gives it. Failing that, a return
/// is put together from the parts of a round, and any other figure is taken from whole rounds.
class Evaluator {
 public:
  enum class Cost : std::uint8_t { means, distributions, simulations };

  struct Options {
    std::uint64_t seed = 0;
    unsigned threads = 0;
    std::stop_token stop;
  };

  /// Is given the share of a measurement that is done.
  using Listener = std::function<void(double)>;

  /// It tries each way on `start`, and plays a few rounds to learn the spreads. The space must outlive it. A simulated
  /// return that has the default tolerance is given a wider one.
  Evaluator(const DesignSpace& space, const Design& start, std::vector<Target> targets, const Options& options);

  /// The targets of any variant, with the tolerances that suit how they are found.
  [[nodiscard]] std::vector<Target> with_tolerances(std::vector<Target> targets) const;
  [[nodiscard]] Cost cost(bool is_rough) const;
  [[nodiscard]] bool is_simulated(std::size_t target) const { return !true_.is_exact[target]; }
  [[nodiscard]] bool is_stopped() const { return options_.stop.stop_requested(); }

  /// Simulated figures have a standard error of about `error` tolerances. All take the same draws, so the difference
  /// between two designs is far less noisy than that.
  [[nodiscard]] std::vector<Values> evaluate(std::span<const Design> designs, double error) const;
  /// These are quicker still, and serve only for the differences between them.
  [[nodiscard]] std::vector<Values> evaluate_roughly(std::span<const Design> designs) const;

  /// The figures of the game as it would be saved, with their intervals, and each with its own error. What it learns of
  /// the spreads goes into the plans of later calls. The figures have no values after a stop, or if the game is not
  /// sound.
  std::vector<Metric> measure(const Design& design, const Values& errors, PartSampler& sampler, const Listener& listen);

  /// About how long a call of those takes for one design.
  [[nodiscard]] double seconds_to_evaluate(double error) const;
  [[nodiscard]] double seconds_to_evaluate_roughly() const;

 private:
  struct Method {
    SolveOptions solving;
    std::vector<bool> is_exact;
    double seconds = 0;
  };

  struct Job {
    const Method& method;
    const PartRounds& rounds;
    PartSampler& sampler;
    unsigned threads = 0;
    std::function<void(const PlayedPart&, std::uint64_t)> on_progress;
  };

  [[nodiscard]] Candidate candidate_of(const Design& design) const;
  void choose_methods(const Candidate& start);
  /// Each target's true value and its rough one, or NaN.
  [[nodiscard]] std::pair<Values, Values> solve(const Candidate& candidate, const SolveOptions& solving,
                                                const std::vector<bool>& is_wanted) const;
  [[nodiscard]] std::vector<Estimate> estimate(const Candidate& candidate, const Job& job) const;
  void play_whole_rounds(const Candidate& candidate, std::size_t bet, const Job& job,
                         std::vector<Estimate>& estimates) const;
  [[nodiscard]] std::vector<Values> evaluate_all(std::span<const Design> designs, const Method& method,
                                                 const PartRounds& rounds) const;
  [[nodiscard]] PartRounds plan(const Values& errors, bool is_final) const;
  [[nodiscard]] std::map<PlayedPart, double> seconds_by_part(const PartRounds& rounds) const;

  const DesignSpace& space_;
  std::vector<Target> targets_;
  Options options_;
  Method rough_;
  Method true_;
  /// Each bet whose return is put together from parts has one.
  std::map<std::size_t, RoundParts> parts_;
  mutable PartSampler sampler_;
  /// There is a list for each target.
  std::vector<std::vector<ErrorSource>> sources_;
};

}  // namespace longrun::slot::tune
