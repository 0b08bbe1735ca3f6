#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <utility>

namespace longrun::slot {

/// How much of a bet to work out. The limits count work and not time, so the figures are the same on every machine.
struct SolveOptions {
  /// Each level adds to the one before: the return before any cap and its parts; the chances of hits and features and
  /// the variance; the distribution, what a cap does, and the hits in a cycle.
  enum class Level : std::uint8_t { mean, variance, distribution };

  Level level = Level::distribution;
  /// The most windows of one kind of spin that are enumerated, where tumbles or clusters leave no shorter way.
  std::uint64_t max_cycle = 100'000'000;
  /// The most paths through a script that are enumerated.
  std::uint64_t max_script_paths = 4'000'000;
  /// The steps, each of a few nanoseconds, that a kind of spin or the round may take past the first level.
  std::uint64_t max_work = 3'000'000'000;
  /// Whether the last level also lists the chance of every win.
  bool lists_wins = false;

  /// An enumeration's threads, with 0 for all. Once a stop is requested it gives up, and its figures are absent.
  unsigned threads = 0;
  std::stop_token stop;
  /// Called on the caller's thread about ten times a second during an enumeration.
  std::function<void(std::uint64_t played, std::uint64_t cycle)> on_progress;

  /// The rounds of the run that these limits are for, if they are for one.
  std::optional<std::uint64_t> run_rounds;

  /// A run of this many rounds has the default `max_cycle`, and one of that many has all the default limits.
  static constexpr std::uint64_t rounds_for_cycle = 10'000'000;
  static constexpr std::uint64_t rounds_for_work = 1'000'000'000;

  /// Limits in keeping with the time that the run takes. They hold up a short one for about a second at most.
  static SolveOptions before_a_run(std::uint64_t rounds = 0) {
    SolveOptions options{.run_rounds = rounds};
    if (rounds < rounds_for_cycle) {
      options.max_cycle = 1'000'000;
    }
    if (rounds < rounds_for_work) {
      options.max_script_paths = 500'000;
      options.max_work = 200'000'000;
    }
    return options;
  }
};

/// Counts work against a limit.
class WorkBudget {
 public:
  /// Once a stop is requested, nothing is left.
  explicit WorkBudget(std::uint64_t steps, std::stop_token stop = {}) : left_(steps), stop_(std::move(stop)) {}

  /// Returns false, now and from then on, if that is more than is left.
  bool spend(std::uint64_t steps) {
    is_spent_ = is_spent_ || steps > left_ || stop_.stop_requested();
    left_ -= is_spent_ ? left_ : steps;
    return !is_spent_;
  }
  [[nodiscard]] bool is_spent() const { return is_spent_; }
  [[nodiscard]] std::uint64_t left() const { return left_; }

 private:
  std::uint64_t left_;
  std::stop_token stop_;
  bool is_spent_ = false;
};

}  // namespace longrun::slot
