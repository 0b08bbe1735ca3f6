#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/mechanics/mode.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// Gives a spin, each time that it is played, the next path through its draws.
class DrawPaths final : public Draws {
 public:
  std::uint32_t below(std::uint32_t range) override { return static_cast<std::uint32_t>(take({.count = range})); }
  /// The sums must last until the last path.
  std::size_t weighted(std::span<const std::uint32_t> sums) override {
    return take({.count = sums.size(), .sums = sums});
  }

  /// The chance of the path that was just played.
  [[nodiscard]] Fraction chance() const;
  /// After the last path it returns false, and is ready for another spin.
  bool advance();

 private:
  struct Choice {
    std::size_t count = 0;
    /// It is empty if they are equally likely.
    std::span<const std::uint32_t> sums;
    std::size_t place = 0;
  };

  std::size_t take(const Choice& fresh);

  std::vector<Choice> path_;
  std::size_t drawn_ = 0;
};

/// The most paths that one set of stops can have through the top row, the refill strips and the modifiers.
Integer most_paths(const Mode& mode);

}  // namespace longrun::slot
