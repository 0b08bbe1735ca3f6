#pragma once

// Playing some of a run's blocks, and adding them up. A plain run, a resumed one, shards and ranks all build on this.

#include <chrono>
#include <vector>

#include "longrun/engine/runner.hpp"

namespace longrun {

using RunClock = std::chrono::steady_clock;

/// It owns the blocks b with b mod `count` = `index`. A block's place is its number among those.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  [[nodiscard]] std::uint64_t block_at(std::uint64_t place) const { return (place * count) + index; }
  [[nodiscard]] std::uint64_t places_below(std::uint64_t block) const { return (block + count - 1 - index) / count; }

  bool operator==(const Shard&) const = default;
};

/// The blocks of a shard from place `first` up to `end`.
struct BlockRange {
  Shard shard;
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

/// Segment 0 tallies block 0, and segment k the blocks from 2^(k-1) to 2^k - 1, so their running totals are the
/// doublings. A job that keeps no doublings has one segment.
using Segments = std::vector<Tally>;

void merge_segments(Segments& into, const Segments& more);
std::uint64_t rounds_in(const Segments& segments);

struct Played {
  /// The blocks from the range's start up to this place were played, with no gaps.
  std::uint64_t end = 0;
  Segments segments;
  /// The doublings inside block 0, if that is among them.
  std::vector<Tally> opening;
  unsigned threads = 0;
};

/// Is given the sum of the blocks that are finished with no gap before them, whenever the plan's `on_progress` is due.
using ResultListener = std::function<void(const RunResult&)>;

/// Plays the first 16, 32, 64... rounds of block 0, short of `rounds`, and returns a tally of each.
std::vector<Tally> play_opening(const Job& job, Kernel& kernel, std::uint64_t seed, std::uint64_t rounds,
                                BlockWatch& watch);

/// Returns a tally of the first `rounds` rounds of block 0. The kernel has just played `opening`, and goes on if it
/// can.
Tally play_after_opening(const Job& job, Kernel& kernel, std::uint64_t seed, const std::vector<Tally>& opening,
                         std::uint64_t rounds, BlockWatch& watch);

/// Takes no more blocks once `deadline` has passed, but always takes the first unless it is stopped.
Played play_blocks(const Job& job, const RunPlan& plan, const BlockRange& range,
                   RunClock::time_point deadline = RunClock::time_point::max(), const ResultListener& listen = {});

/// As `run`, for a caller that follows the figures as they form.
RunResult run(const Job& job, const RunPlan& plan, const ResultListener& listen);

/// Fills in `total`, `complete` and, unless it is only one of several shards, `doublings`. An empty `opening`, as of a
/// resumed run, is played again.
RunResult sum_up(const Job& job, const RunPlan& plan, const Shard& shard, const Segments& segments,
                 std::vector<Tally> opening);

/// How many of a run's rounds fall to a shard.
std::uint64_t rounds_of_shard(const Job& job, std::uint64_t rounds, const Shard& shard);

}  // namespace longrun
