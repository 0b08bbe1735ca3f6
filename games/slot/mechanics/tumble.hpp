#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// After a win its cells go, the symbols above drop, and the strip above the window fills the gap.
struct Tumble : Mechanic {
  bool is_on = false;
  /// For the first window, the second and so on. Past the last, each is `step` more than the one before.
  std::vector<std::uint32_t> multipliers{1};
  std::uint32_t step = 0;
  /// In a feature, the multiplier does not start over at the next spin.
  bool keeps = false;
  /// Scatters and triggers are judged on every window, and not only on the last.
  bool counts_each_window = false;

  [[nodiscard]] std::uint64_t multiplier_after(std::uint64_t tumbles) const {
    const std::uint64_t listed = std::min<std::uint64_t>(tumbles, multipliers.size() - 1);
    return multipliers[listed] + ((tumbles - listed) * step);
  }
  /// Whether another window follows the spin's present one.
  [[nodiscard]] bool follows(const Spin& spin) const { return is_on && spin.won.any(); }
  /// Takes out the cells that won, and leaves the gaps at the top in `spin.landed`.
  void drop(Spin& spin, const Mode& mode) const;
  /// The error for a spin that reaches `max_tumbles`.
  [[noreturn]] static void refuse_endless();

  static constexpr std::array key_names{"tumble"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return is_on; }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void fill(Spin& spin, const Mode& mode) const;

  bool operator==(const Tumble&) const = default;
};

}  // namespace longrun::slot
