#pragma once

#include <cstdint>
#include <memory>

#include "longrun/engine/game.hpp"

namespace longrun {

/// A kernel that plays a game's rounds in order. Asked for more of the block that it played last, it goes on from where
/// it stopped, so the doublings inside a run's first block cost it no extra rounds.
class ResumingKernel : public Kernel {
 public:
  explicit ResumingKernel(const Game& game) : game_(game) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) final;

 private:
  /// Adds the block's rounds from `first` up to `end`, and ends each of them in `draws`.
  virtual void play_on(Draws& draws, Block block, std::uint64_t first, std::uint64_t end, Tally& tally,
                       BlockWatch& watch) = 0;

  const Game& game_;
  Block block_;
  std::uint64_t played_ = 0;
  std::unique_ptr<Draws> draws_;
  Tally so_far_;
};

}  // namespace longrun
