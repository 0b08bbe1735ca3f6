#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// Bins for whole numbers of either sign up to 2^52, kept in a range of a tally's counts. A number of up to `bits`
/// bits has a bin to itself, and a larger one shares with those that have the same leading bits.
class Histogram {
 public:
  constexpr Histogram(std::size_t first_count, unsigned bits, bool has_negatives)
      : first_(first_count), bits_(bits), side_(magnitude_bin(largest) + 1), zero_(has_negatives ? side_ - 1 : 0) {}

  /// The place of its first count, and the place after its last.
  [[nodiscard]] constexpr std::size_t first() const { return first_; }
  [[nodiscard]] constexpr std::size_t end() const { return first_ + zero_ + side_; }

  [[nodiscard]] std::size_t place_of(std::int64_t value) const {
    return value < 0 ? first_ + zero_ - magnitude_bin(static_cast<std::uint64_t>(-value))
                     : first_ + zero_ + magnitude_bin(static_cast<std::uint64_t>(value));
  }

  /// For a number that is not negative. Any above 2^52 share the last bin.
  [[nodiscard]] std::size_t place_of_size(std::uint64_t size) const {
    return first_ + zero_ + magnitude_bin(std::min(size, largest));
  }

  /// The least and the most that a bin holds.
  [[nodiscard]] Interval bin_at(std::size_t place) const;

  /// The ends of the bin that holds the `rank`-th smallest value, from 1.
  [[nodiscard]] Interval bin_of_rank(std::span<const std::uint64_t> counts, std::uint64_t rank) const;

 private:
  static constexpr std::uint64_t largest = std::uint64_t{1} << 52U;

  [[nodiscard]] constexpr std::size_t magnitude_bin(std::uint64_t magnitude) const {
    const auto dropped = static_cast<unsigned>(std::bit_width(magnitude >> bits_));
    return (std::size_t{dropped} << (bits_ - 1)) + (magnitude >> dropped);
  }

  std::size_t first_;
  unsigned bits_;
  std::size_t side_;
  std::size_t zero_;
};

/// The rank, from 1, of the least of `count` values that at least `percent` of them do not exceed.
std::uint64_t percentile_rank(std::uint64_t count, unsigned percent);

struct RankInterval {
  std::uint64_t low = 0;
  std::uint64_t high = 0;
};

/// The ranks between which the true percentile lies, whatever the distribution. Nothing if there are too few values.
std::optional<RankInterval> percentile_rank_interval(std::uint64_t trials, unsigned percent, double confidence);

}  // namespace longrun
