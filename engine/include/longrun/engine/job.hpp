#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "longrun/engine/isa.hpp"
#include "longrun/engine/stream.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun {

inline constexpr std::uint64_t default_block_rounds = std::uint64_t{1} << 18U;

/// A kernel throws this to give up its block, and the runner drops the tally that it was adding to.
class BlockAbandoned : public std::exception {};

/// One thread's link to the runner while it plays a block. Only a kernel whose blocks can take seconds needs it.
class BlockWatch {
 public:
  /// Without arguments it is never stopped, and tells no one of its rounds.
  explicit BlockWatch(std::stop_token stop = {}, std::atomic<std::uint64_t>* rounds_under_way = nullptr)
      : stop_(std::move(stop)), rounds_under_way_(rounds_under_way) {}

  /// Throws BlockAbandoned a moment after the run has been stopped. Most blocks are finished by then, and so are kept.
  void check_stop() {
    if (stop_.stop_requested()) [[unlikely]] {
      abandon_if_late();
    }
  }

  /// Adds a finished round to the run's progress, before its block is handed in.
  void count_round();

  /// Takes back the rounds that it counted, once their block is handed in or dropped.
  void uncount_rounds();

 private:
  void abandon_if_late();

  std::stop_token stop_;
  std::optional<std::chrono::steady_clock::time_point> stopped_at_;
  std::atomic<std::uint64_t>* rounds_under_way_;
  std::uint64_t counted_ = 0;
};

/// Plays blocks on one thread, and owns that thread's scratch memory.
class Kernel {
 public:
  virtual ~Kernel() = default;

  /// Adds the first `rounds` rounds of `block` to `tally`. The caller counts them in `tally.rounds`.
  virtual void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) = 0;

  /// Goes on with the block that it has just played up to round `first`, and adds the rounds from there up to `end`. A
  /// kernel that cannot returns false, and is then asked to play the block again from its start.
  virtual bool play_on(Block /*block*/, std::uint64_t /*first*/, std::uint64_t /*end*/, Tally& /*tally*/,
                       BlockWatch& /*watch*/) {
    return false;
  }

  /// As `play`, for a caller that will not stop it.
  void play(Block block, std::uint64_t rounds, Tally& tally) {
    BlockWatch unwatched;
    play(block, rounds, tally, unwatched);
  }
};

/// Work that the runner can spread over threads. Its methods are called from many threads at once.
class Job {
 public:
  virtual ~Job() = default;

  [[nodiscard]] virtual TallyShape tally_shape() const = 0;
  [[nodiscard]] Tally empty_tally() const { return tally_shape().empty_tally(); }

  /// The kernel may refer to this job, which must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Kernel> make_kernel(Isa isa) const = 0;

  /// A power of two.
  [[nodiscard]] virtual std::uint64_t block_rounds() const { return default_block_rounds; }

  /// Whether a run should keep its totals at doubling round counts, which takes up to 60 tallies.
  [[nodiscard]] virtual bool keeps_doublings() const { return true; }

  /// It rises when a fault is fixed that could have spoilt this job's tallies. A saved run of a lower revision is
  /// played again.
  [[nodiscard]] virtual std::uint64_t revision() const { return 0; }
};

}  // namespace longrun
