#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace longrun {

__extension__ using Uint128 = unsigned __int128;

/// The most rounds in a run. No count or sum of a tally can overflow below it.
inline constexpr std::uint64_t max_rounds = 1'000'000'000'000'000'000;

/// 192 bits: room for the squares of `max_rounds` 64-bit values.
struct WideSum {
  Uint128 low = 0;
  std::uint64_t high = 0;

  WideSum& operator+=(Uint128 value) {
    low += value;
    high += low < value ? 1 : 0;
    return *this;
  }
  WideSum& operator+=(const WideSum& other) {
    high += other.high;
    return *this += other.low;
  }
  void add_product(Uint128 value, std::uint64_t times) {
    const Uint128 upper = (value >> 64U) * times;
    *this += Uint128{static_cast<std::uint64_t>(value)} * times;
    *this += WideSum{.low = upper << 64U, .high = static_cast<std::uint64_t>(upper >> 64U)};
  }
  bool operator==(const WideSum&) const = default;
};

/// The largest win, and the first round (from 0) that reached it.
struct LargestWin {
  std::uint64_t win = 0;
  std::uint64_t round = 0;

  void offer(const LargestWin& other) {
    if (other.win > win || (other.win == win && other.round < round)) {
      *this = other;
    }
  }
  bool operator==(const LargestWin&) const = default;
};

/// What some rounds came to. It holds integers alone, so tallies merge to the same result in any order.
struct Tally {
  std::uint64_t rounds = 0;
  std::vector<std::uint64_t> counts;
  std::vector<WideSum> sums;
  LargestWin largest;
  /// Counts by name, for a game that cannot list its outcomes beforehand. Only the names that sort first are kept.
  std::map<std::string, std::uint64_t> named{};

  void count_name(const std::string& name, std::uint64_t times = 1);

  /// Both tallies must come from the same job.
  void merge(const Tally& other);

  bool operator==(const Tally&) const = default;
};

/// Names the parts of a job's tallies, and hands out their places. A saved run is read back by these names.
class TallyShape {
 public:
  /// Some neighbouring counts or sums.
  struct Part {
    std::string name;
    std::size_t first = 0;
    std::size_t size = 0;
  };

  /// Each adds a part after the others, and returns its first place.
  std::size_t add_counts(std::string name, std::size_t size = 1);
  std::size_t add_sums(std::string name, std::size_t size = 1);

  [[nodiscard]] const std::vector<Part>& counts() const { return counts_; }
  [[nodiscard]] const std::vector<Part>& sums() const { return sums_; }
  [[nodiscard]] std::size_t count_size() const;
  [[nodiscard]] std::size_t sum_size() const;

  [[nodiscard]] Tally empty_tally() const;

 private:
  std::vector<Part> counts_;
  std::vector<Part> sums_;
};

}  // namespace longrun
