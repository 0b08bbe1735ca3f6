#include "longrun/engine/runner.hpp"

#include <utility>

#include "engine/run/blocks.hpp"
#include "engine/support/lists.hpp"

namespace longrun {
namespace {

constexpr std::uint64_t first_doubling = 16;

}  // namespace

Tally play_after_opening(const Job& job, Kernel& kernel, std::uint64_t seed, const std::vector<Tally>& opening,
                         std::uint64_t rounds, BlockWatch& watch) {
  const Block block{.seed = seed, .index = 0};
  Tally tally = opening.empty() ? Tally() : opening.back();
  if (opening.empty() || !kernel.play_on(block, tally.rounds, rounds, tally, watch)) {
    tally = job.empty_tally();
    kernel.play(block, rounds, tally, watch);
  }
  tally.rounds = rounds;
  return tally;
}

std::vector<Tally> play_opening(const Job& job, Kernel& kernel, std::uint64_t seed, std::uint64_t rounds,
                                BlockWatch& watch) {
  std::vector<Tally> opening;
  for (std::uint64_t doubling = first_doubling; doubling < rounds; doubling *= 2) {
    opening.push_back(play_after_opening(job, kernel, seed, opening, doubling, watch));
  }
  return opening;
}

void merge_segments(Segments& into, const Segments& more) {
  for (std::size_t segment = 0; segment < more.size(); ++segment) {
    if (segment < into.size()) {
      into[segment].merge(more[segment]);
    } else {
      into.push_back(more[segment]);
    }
  }
}

std::uint64_t rounds_in(const Segments& segments) { return summed(segments, &Tally::rounds); }

std::uint64_t rounds_of_shard(const Job& job, std::uint64_t rounds, const Shard& shard) {
  const std::uint64_t whole_blocks = rounds / job.block_rounds();
  return (shard.places_below(whole_blocks) * job.block_rounds()) +
         (whole_blocks % shard.count == shard.index ? rounds % job.block_rounds() : 0);
}

RunResult sum_up(const Job& job, const RunPlan& plan, const Shard& shard, const Segments& segments,
                 std::vector<Tally> opening) {
  RunResult result{.total = job.empty_tally(), .doublings = std::move(opening)};
  const bool has_doublings = job.keeps_doublings() && shard.count == 1 && !segments.empty();
  if (has_doublings && result.doublings.empty() && segments.front().rounds > first_doubling) {
    BlockWatch unwatched;
    result.doublings = play_opening(job, *job.make_kernel(plan.isa), plan.seed, segments.front().rounds, unwatched);
  }
  for (const Tally& segment : segments) {
    if (has_doublings && result.total.rounds >= first_doubling) {
      result.doublings.push_back(result.total);
    }
    result.total.merge(segment);
  }
  result.complete = result.total.rounds == rounds_of_shard(job, plan.rounds, shard);
  return result;
}

RunResult run(const Job& job, const RunPlan& plan) { return run(job, plan, {}); }

RunResult run(const Job& job, const RunPlan& plan, const ResultListener& listen) {
  const auto start = RunClock::now();
  Played played = play_blocks(job, plan, {.end = (plan.rounds + job.block_rounds() - 1) / job.block_rounds()},
                              RunClock::time_point::max(), listen);
  RunResult result = sum_up(job, plan, {}, played.segments, std::move(played.opening));
  result.threads = played.threads;
  result.seconds = std::chrono::duration<double>(RunClock::now() - start).count();
  return result;
}

}  // namespace longrun
