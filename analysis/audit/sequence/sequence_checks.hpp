#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/audit/sequence/tuple_counts.hpp"

namespace longrun {

/// The classic tests that a sequence's values are independent (Knuth, volume 2, section 3.3.2), for values with any
/// chances. A value that is missing needs no mark, since the others are still independent.
class SequenceChecks {
 public:
  static constexpr std::size_t check_count = 6;
  static constexpr std::size_t max_classes = 128;
  /// No real wheel or table has a longer log, and the checks of a game's other figures keep their speed.
  static constexpr std::uint64_t limit_for_games = 250'000;

  /// Only the first `limit` values are tested.
  explicit SequenceChecks(ValueClasses classes, std::uint64_t limit = UINT64_MAX);

  void add(std::span<const std::uint8_t> values);

  /// The checks `pairs`, `triples`, `serial_correlation`, `runs_up_down`, `gaps` and `coupon_collector`.
  [[nodiscard]] std::vector<Check> checks(double level) const;

 private:
  static constexpr std::size_t lags = 16;
  static constexpr std::size_t max_bands = 10;
  /// Longer gaps, and longer waits for a full set, count as this long.
  static constexpr std::size_t max_wait = 120;

  using Waits = std::array<std::uint64_t, max_wait + 1>;

  void add_products(std::span<const std::uint8_t> values);
  void add_runs(std::span<const std::uint8_t> values);
  void add_waits(std::span<const std::uint8_t> values);

  [[nodiscard]] Check check_correlation(double level) const;
  [[nodiscard]] Check check_runs(double level) const;
  [[nodiscard]] Check check_gaps(double level) const;
  [[nodiscard]] Check check_coupons(double level) const;

  ValueClasses classes_;
  std::uint64_t limit_;
  std::uint64_t count_ = 0;
  TupleCounts pairs_;
  TupleCounts triples_;

  /// A class's score is its rank about the middle. Whole numbers keep the sums free of rounding.
  std::array<std::int16_t, max_classes> scores_{};
  std::array<std::int16_t, lags> last_scores_{};
  std::array<std::int64_t, lags> products_{};

  /// These are for runs up and runs down. A length of 0 says that the next value starts a run.
  std::array<std::vector<std::uint64_t>, 2> runs_;
  std::array<std::size_t, 2> run_lengths_{};
  std::uint8_t last_ = 0;

  /// Gaps and sets are of a few bands of neighbouring classes.
  ValueClasses bands_;
  std::array<std::uint8_t, max_classes> band_of_{};
  std::array<Waits, max_bands> gaps_{};
  std::array<std::uint64_t, max_bands> last_seen_{};
  Waits sets_{};
  unsigned full_set_ = 0;
  unsigned collected_ = 0;
  std::size_t set_length_ = 0;
};

}  // namespace longrun
