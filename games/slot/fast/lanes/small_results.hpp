#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/passes.hpp"

namespace longrun::slot::lanes {

/// Adds up how often spins come to each of the commonest results: a small win with few tumbles, and nothing else.
class SmallResults {
 public:
  SmallResults(const Mode& mode, Isa isa);

  /// Adds those of the batch's records that are such results, with wins below `limit`. `weights` has one for each spin,
  /// or is null if all are 1. Returns the places of the other records, which last until the next call.
  std::span<const std::uint16_t> add_batch(const BatchSpins& spins, Credits limit, const std::uint64_t* weights);
  /// Returns false, and adds nothing, if the result's win or its tumbles are too many. The scatters' part is not kept.
  bool add(const SpinResult& result, std::uint64_t times);

  /// Passes on each result that has come up, with its total.
  void hand_in(const std::function<void(const SpinResult&, std::uint64_t)>& take) const;
  void clear();

 private:
  const Passes& passes_;
  /// By tumbles and then by win.
  std::vector<std::uint64_t> totals_;
  LaneList others_{};
};

}  // namespace longrun::slot::lanes
