#pragma once

#include <cstdint>

#include "longrun/engine/draws.hpp"

namespace longrun {

/// A `Game` is also this if its player can do without any extra stake, as by hitting in place of doubling. A session
/// then sets nothing aside. Amounts are in the unit of `Round::win`.
class OptionalStakes {
 public:
  struct Amounts {
    std::uint64_t staked = 0;
    std::uint64_t returned = 0;
  };

  virtual ~OptionalStakes() = default;

  /// Later rounds on these draws, played or told, each stake at most this, which is one bet or more.
  virtual void limit_stakes(Draws& draws, std::uint64_t most) const = 0;
  /// No round can stake this much, so a limit from here up changes nothing.
  [[nodiscard]] virtual std::uint64_t ample_stakes() const = 0;

  /// Plays the round that `Game::play` would. One that is sat out stakes nothing.
  virtual Amounts play_for_amounts(Draws& draws) const = 0;
};

}  // namespace longrun
