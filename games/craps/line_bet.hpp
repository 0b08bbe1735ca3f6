#pragma once

#include <cstdint>
#include <vector>

#include "longrun/analysis/model.hpp"

namespace longrun::craps {

inline constexpr unsigned die_faces = 6;
inline constexpr unsigned throw_count = die_faces * die_faces;
/// The point before there is one.
inline constexpr unsigned come_out = 0;

enum class Side : std::uint8_t { pass, dont_pass };

/// What a throw does to a bet: it ends in `outcome`, or goes on with `point`.
struct LineStep {
  bool ends = false;
  std::size_t outcome = 0;
  unsigned point = come_out;
};

/// The rule of a pass or don't pass bet. Play, the kernel's tables and the exact chain all come from `step`.
class LineBet {
 public:
  explicit LineBet(Side side);

  [[nodiscard]] LineStep step(unsigned point, unsigned total) const;

  /// Without their probabilities.
  [[nodiscard]] const std::vector<Outcome>& outcomes() const { return outcomes_; }

 private:
  Side side_;
  std::vector<Outcome> outcomes_;
  std::size_t first_point_outcome_;
};

}  // namespace longrun::craps
