#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// The ways of one symbol across the reels so far, and the sum of their multipliers. Ways are not listed one by one:
/// it is enough to know how many have each largest multiplier, or what their products or sums add up to.
class WayCount {
 public:
  WayCount(const Mode& mode, Symbol symbol) : mode_(mode), symbol_(symbol) {}

  /// Takes in the next reel. Returns the rows that continue the run as bits, and changes nothing if there are none.
  unsigned extend(std::span<const Tile> column);

  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] std::uint64_t ways() const { return ways_up_to(UINT32_MAX); }
  /// The sum of the ways' multipliers.
  [[nodiscard]] std::uint64_t multiplied() const;

 private:
  [[nodiscard]] std::span<const std::uint32_t> multipliers_on(std::size_t reel) const {
    return std::span(multipliers_[reel]).first(counts_[reel]);
  }
  [[nodiscard]] std::uint64_t ways_up_to(std::uint32_t multiplier) const;
  [[nodiscard]] std::uint64_t sum_of_largest() const;
  [[nodiscard]] std::uint64_t sum_of_products() const;
  [[nodiscard]] std::uint64_t sum_of_sums() const;

  const Mode& mode_;
  Symbol symbol_;
  std::size_t length_ = 0;
  // Each reel has so many ways with no multiplier, and one for each multiplier above 1.
  std::array<std::uint32_t, max_reels> plain_{};
  std::array<std::array<std::uint32_t, max_rows>, max_reels> multipliers_;
  std::array<std::uint8_t, max_reels> counts_{};
};

/// Each symbol pays its longest run of reels from the left, once for each way.
struct Ways : Mechanic {
  bool is_on = false;

  static constexpr std::array key_names{"ways"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return is_on; }
  [[nodiscard]] static std::string digest(const DigestText& text);
  [[nodiscard]] static std::string words(const MachineWords& wording, const Mode& mode);
  static void bound(WinBound& bound, const Mode& mode);
  static void check(const ModeKeys& keys, const Mode& mode);
  static void pay(Spin& spin, const Mode& mode);

  bool operator==(const Ways&) const = default;
};

}  // namespace longrun::slot
