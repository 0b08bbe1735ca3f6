#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "games/slot/mechanics/wilds.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// Gives a spin, each time that it is played, the next path through the draws of its wilds' multipliers.
class DrawPaths final : public Draws {
 public:
  explicit DrawPaths(const Wilds& wilds);

  std::uint32_t below(std::uint32_t range) override;

  /// The chance of the path that was just played.
  [[nodiscard]] Fraction chance() const;
  /// After the last path it returns false, and is ready for another spin.
  bool advance();

 private:
  using Edges = std::vector<std::uint32_t>;
  struct Choice {
    const Edges* edges = nullptr;
    std::size_t place = 0;
  };

  // For each range: 0, the draws at which any wild's multiplier changes, and the range.
  std::map<std::uint32_t, Edges> edges_;
  std::vector<Choice> path_;
  std::size_t drawn_ = 0;
};

}  // namespace longrun::slot
