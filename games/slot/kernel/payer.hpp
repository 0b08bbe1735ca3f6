#pragma once

#include "games/slot/kernel/batch.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot {

/// One way for a window to win, such as lines or ways. It holds only tables, so threads share it.
class Payer {
 public:
  virtual ~Payer() = default;

  /// Adds what each spin of the batch wins, with every multiplier.
  virtual void pay(Isa isa, const BatchStops& stops, PerSpin<std::uint64_t>& credits) const = 0;
};

}  // namespace longrun::slot
