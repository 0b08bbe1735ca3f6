#pragma once

// A round is its paid spin and the features that it starts. Each of those parts is played here by itself.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

struct PowerSums {
  double count = 0;
  double sum = 0;
  double squares = 0;
  double cubes = 0;

  /// A negative `times` takes values out.
  void add(double value, double times = 1);
  /// Adds each of the other values times `factor`, plus `shift`.
  void add(const PowerSums& other, double factor = 1, double shift = 0);
};

/// What every sample of wins has.
struct WinSample {
  /// It is 0 for a feature that was solved, whose counts are then chances.
  std::uint64_t rounds = 0;
  double seconds = 0;
  double hits = 0;
  double total = 0;
  Credits largest = 0;

  void add(const WinSample& other);
  void see(Credits win);
};

/// The wins of a feature that is played by itself, after the cap.
struct FeatureSample : WinSample {
  PowerSums wins;
  /// The count of each win from half of the cap up, which the paid spin's win may take to the cap.
  std::map<Credits, double> large_wins;

  void add(const FeatureSample& other);
};

struct PaidSample : WinSample {
  struct Finished {
    PowerSums wins;
    /// These are of 1 for a round that reaches the cap, and 0 for any other.
    PowerSums caps;
  };

  /// The count of the spins that win under half of the cap and just one award that `plays_alone`, by award and win.
  std::map<std::pair<AwardSize, Credits>, double> starts;
  /// All other rounds are played to their end. They are grouped by those of their awards that play alone.
  std::map<std::vector<AwardSize>, Finished> finished;

  void add(const PaidSample& other);
};

/// Whether a feature that a paid spin awards goes the same way whatever that spin showed.
bool plays_alone(const Machine& machine, std::size_t feature, std::uint32_t award);
/// Whether every feature that the bet's paid spin can start does.
bool all_play_alone(const Machine& machine, const Bet& bet);

/// Plays parts on one seed, and keeps each sample under the rules that it depends on. So a feature is measured once for
/// all the bets and games that share it, and a longer sample goes on from a shorter one. Any thread may use it.
class PartSampler {
 public:
  struct Plan {
    std::uint64_t rounds = 0;
    unsigned threads = 0;
    /// Is called on the caller's thread, with the rounds that are finished.
    std::function<void(std::uint64_t)> on_progress;
  };

  /// With `gives_longer`, a sample that it already has will do for any fewer rounds. Once a stop is requested, its
  /// methods throw BlockAbandoned.
  PartSampler(std::uint64_t seed, std::stop_token stop, bool gives_longer)
      : seed_(seed), stop_(std::move(stop)), gives_longer_(gives_longer) {}

  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] const std::stop_token& stop() const { return stop_; }

  std::shared_ptr<const FeatureSample> feature(const Machine& machine, const Bet& bet, const AwardSize& award,
                                               const Plan& plan);
  /// Null if the solver cannot do it. With `is_rough` the cap is left out, which is far quicker.
  std::shared_ptr<const FeatureSample> solved_feature(const Machine& machine, const Bet& bet, const AwardSize& award,
                                                      bool is_rough);
  /// With `leaves_out_spin`, a finished round's figures are less those of its paid spin, whose means are known.
  std::shared_ptr<const PaidSample> paid_spin(const Machine& machine, const Bet& bet, bool leaves_out_spin,
                                              const Plan& plan);

 private:
  template <class Sample>
  using Shelf = std::map<std::string, std::map<std::uint64_t, std::shared_ptr<const Sample>>>;

  template <class Sample, class Extend>
  std::shared_ptr<const Sample> kept(Shelf<Sample>& shelf, const std::string& rules, std::uint64_t rounds,
                                     Extend extend);

  std::uint64_t seed_;
  std::stop_token stop_;
  bool gives_longer_;
  std::mutex mutex_;
  Shelf<FeatureSample> features_;
  Shelf<PaidSample> paid_spins_;
};

}  // namespace longrun::slot
