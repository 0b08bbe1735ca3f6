#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <optional>

#include "longrun/engine/job.hpp"

namespace longrun {

/// A kernel throws this to give up its block, and the runner drops the tally that it was adding to.
class BlockAbandoned : public std::exception {};

/// One thread's link to the runner while it plays a block.
class BlockWatch {
 public:
  /// Without arguments it is never stopped, and tells no one of its rounds.
  BlockWatch() = default;
  BlockWatch(const std::atomic<bool>* stop, std::atomic<std::uint64_t>& rounds_under_way)
      : stop_(stop), rounds_under_way_(&rounds_under_way) {}

  /// Throws BlockAbandoned a moment after the run has been stopped. Most blocks are finished by then, and so are kept.
  void check_stop() {
    if (stop_ != nullptr && stop_->load(std::memory_order_relaxed)) [[unlikely]] {
      const auto now = std::chrono::steady_clock::now();
      stopped_at_ = stopped_at_.value_or(now);
      if (now - *stopped_at_ > time_to_finish) {
        throw BlockAbandoned();
      }
    }
  }

  /// Adds a finished round to the run's progress, before its block is handed in.
  void count_round() {
    if (rounds_under_way_ != nullptr) {
      ++*rounds_under_way_;
      ++counted_;
    }
  }

  /// Takes back the rounds that it counted, once their block is handed in or dropped.
  void uncount_rounds() {
    if (counted_ > 0) {
      *rounds_under_way_ -= counted_;
      counted_ = 0;
    }
  }

 private:
  static constexpr std::chrono::milliseconds time_to_finish{300};

  std::optional<std::chrono::steady_clock::time_point> stopped_at_;
  const std::atomic<bool>* stop_ = nullptr;
  std::atomic<std::uint64_t>* rounds_under_way_ = nullptr;
  std::uint64_t counted_ = 0;
};

/// A kernel whose blocks can take seconds, so that the runner must see into them to show progress and to stop.
class WatchedKernel : public Kernel {
 public:
  virtual void play_watched(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) = 0;

  void play(Block block, std::uint64_t rounds, Tally& tally) final {
    BlockWatch unwatched;
    play_watched(block, rounds, tally, unwatched);
  }
};

/// Plays a block on a kernel of either kind.
inline void play_block(Kernel& kernel, Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) {
  if (auto* watched = dynamic_cast<WatchedKernel*>(&kernel)) {
    watched->play_watched(block, rounds, tally, watch);
  } else {
    kernel.play(block, rounds, tally);
  }
}

}  // namespace longrun
