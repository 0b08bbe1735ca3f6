#pragma once

// Stratified sampling. Rounds that play the same features and win about as much are a stratum, and each stratum has
// its own rate of sampling and its own weight.

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace longrun::slot {

/// What one round comes to.
struct RoundSummary {
  /// It is in hundredths of the base bet.
  std::uint64_t payout = 0;
  /// A bit for each feature that it plays.
  std::uint64_t features = 0;
};

/// A figure of a bet: the mean payout, or the chance of a win or of one of some features.
struct Figure {
  enum class Kind : std::uint8_t { payout, hit, features };

  Kind kind = Kind::payout;
  std::uint64_t features = 0;
  std::optional<double> target;

  /// Its value in a round, or its mean over rounds of one stratum.
  [[nodiscard]] double value(double payout, std::uint64_t played) const {
    const bool happens = kind == Kind::hit ? payout > 0 : (played & features) != 0;
    return kind == Kind::payout ? payout : static_cast<double>(happens);
  }
};

class Strata {
 public:
  /// The weights of all the books add up to about this. It leaves room for a sum of payouts in 64 bits.
  static constexpr double total_weight = 1e12;

  /// Counts a round of the pilot run.
  void survey(const RoundSummary& round) { ++of(round).seen; }
  /// Ends the pilot run, and sets the rates so that this share of the rounds become books. A stratum's books go by the
  /// root of its chance, which favours rare ones and still leaves the common ones plenty of variety.
  void set_rates(double share);
  /// Counts a round, and says whether it becomes a book. The first of each stratum does.
  bool take(const RoundSummary& round);

  /// Ends the sampling. Each stratum starts with its share of the rounds seen, and these are moved as little as will
  /// give the figures their targets. The last figure is met first if not all can be.
  void calibrate(const std::vector<Figure>& figures);
  /// The whole weight of a stratum's next book. It is called once for each that was taken.
  std::uint64_t next_weight(const RoundSummary& round);

 private:
  struct Stratum {
    std::uint64_t features = 0;
    std::uint64_t seen = 0;
    double rate = 1;
    /// A round is taken whenever this reaches 1.
    double due = 1;
    std::uint64_t books = 0;
    double payouts = 0;
    double chance = 0;
    std::uint64_t books_weighted = 0;
  };

  Stratum& of(const RoundSummary& round);
  /// Moves the chances towards one target, and returns how far they were from it, as a share of it.
  double tilt(const Figure& figure, double target);

  std::map<std::uint64_t, Stratum> strata_;
};

}  // namespace longrun::slot
