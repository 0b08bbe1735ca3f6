#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/slot/fast/lanes/batch_draws.hpp"

namespace longrun::slot::lanes {

/// A mode's strips, and the draws that place them: the set of reels, the stops, the heights and the mystery symbol.
class BatchReels {
 public:
  /// It gives the batch the planes that the reels need.
  BatchReels(const Layout& layout, Batch& batch);

  [[nodiscard]] const Strips& strips() const { return strips_; }
  /// Whether there is one set of strips, each so short that a byte is its stop and half a byte is a symbol.
  [[nodiscard]] bool are_short() const { return !strips_.short_strips.empty(); }

  void draw_stops(BatchDraws& draws, Batch& batch) const;
  /// Takes the stops that the spins are given, on the first set of reels.
  void take_stops(Batch& batch) const;
  void draw_heights_and_mystery(BatchDraws& draws, Batch& batch) const;

 private:
  void add_short_strip(const Strip& strip);
  /// Returns the top of a reel that stops at its first stop.
  std::uint32_t add_joined_strip(const Strip& strip, bool tumbles);

  Strips strips_;
  Choice set_;
  /// For each reel, the top at its first stop in the first set, and the choice of its top in each set.
  std::vector<std::uint32_t> first_tops_;
  std::vector<std::vector<Choice>> tops_;
  /// It is empty if every reel is always of one height.
  std::vector<Choice> heights_;
  Choice revealed_;
};

}  // namespace longrun::slot::lanes
