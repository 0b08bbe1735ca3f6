#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// Something that is played to estimate a figure.
struct PlayedPart {
  enum class Kind : std::uint8_t { round, paid_spin, feature };

  Kind kind = Kind::round;
  /// The place of the bet, or of the feature.
  std::size_t place = 0;
  std::uint32_t award = 0;

  auto operator<=>(const PlayedPart&) const = default;
};

/// What one part adds to the error of a figure, in the figure's unit.
struct ErrorSource {
  PlayedPart part;
  /// The standard error after one round.
  double spread = 0;
  /// The most that one round which has not been seen could add to the sum.
  double ceiling = 0;
  /// It serves only to foretell the time, so that no result depends on the clock.
  double seconds_each = 0;
};

struct Estimate {
  Metric metric;
  std::vector<ErrorSource> sources;
};

/// How many rounds each part plays.
class PartRounds {
 public:
  static constexpr std::uint64_t limit = std::uint64_t{1} << 32U;

  /// Whole rounds are played at least this often. A part varies less, and so is played less.
  explicit PartRounds(double least) : least_(least) {}

  /// Plans enough rounds for a figure to have this standard error in the least time, which is Neyman's allocation.
  /// With `allows_for_unseen`, what an interval allows for wins that were never seen is no larger than that either.
  void plan(std::span<const ErrorSource> sources, double error, bool allows_for_unseen);
  /// Shares out the work of this many paid spins in the same way, or evenly where the sources have shown no spread.
  void share(std::span<const ErrorSource> sources, double spins);

  [[nodiscard]] std::uint64_t of(const PlayedPart& part) const;

 private:
  double least_;
  std::map<PlayedPart, double> planned_;
};

}  // namespace longrun::slot
