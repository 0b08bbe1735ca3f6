#pragma once

#include <memory>
#include <span>
#include <string>

#include "games/slot/play/line_automaton.hpp"

namespace longrun::slot {

/// The wins that are still open after some reels. Windows that leave the same open wins have the same future.
using OpenWins = std::u32string;

/// One way of paying, read a reel at a time. Credits are banked as soon as they are certain, so that more windows
/// merge.
class ReelStepper {
 public:
  virtual ~ReelStepper() = default;

  /// Sets what is open before the first reel, and returns the credits that are already certain.
  virtual std::uint64_t start(OpenWins& open) const = 0;

  /// Sets what is open after this column, which is nothing at the last reel, and returns the credits that it banks.
  virtual std::uint64_t step(std::size_t reel, const OpenWins& open, std::span<const Symbol> column,
                             OpenWins& next) const = 0;
};

std::unique_ptr<ReelStepper> make_line_stepper(const ClassicMode& mode, const LineAutomaton& automaton);
std::unique_ptr<ReelStepper> make_ways_stepper(const ClassicMode& mode);

}  // namespace longrun::slot
