#pragma once

#include "games/slot/fast/batch.hpp"
#include "games/slot/machine/classic.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot {

/// How many reels a run needs in order to pay. More than `reel_count` if it never does.
inline std::size_t shortest_paying(const PayRow& run, std::size_t reel_count) {
  std::size_t length = 1;
  while (length <= reel_count && run.by_count[length] == 0) {
    ++length;
  }
  return length;
}

/// One way for a window to win, such as lines or ways. It holds only tables, so threads share it.
class Payer {
 public:
  virtual ~Payer() = default;

  /// Adds what each spin of the batch wins, with every multiplier.
  virtual void pay(Isa isa, const BatchStops& stops, PerSpin<std::uint64_t>& credits) const = 0;
};

}  // namespace longrun::slot
