#include "longrun/engine/runner.hpp"

#include <algorithm>

#include "engine/run/blocks.hpp"
#include "engine/support/lists.hpp"

namespace longrun {
namespace {

constexpr std::uint64_t first_doubling = 16;

// A longer run extends a shorter one, so the doublings inside the first block are replays of its start.
std::vector<Tally> first_block_doublings(const Job& job, const RunPlan& plan, std::uint64_t rounds_played) {
  std::vector<Tally> doublings;
  const std::unique_ptr<Kernel> kernel = job.make_kernel(plan.isa);
  for (std::uint64_t rounds = first_doubling; rounds < std::min(rounds_played, job.block_rounds()); rounds *= 2) {
    Tally& tally = doublings.emplace_back(job.empty_tally());
    kernel->play({.seed = plan.seed, .index = 0}, rounds, tally);
    tally.rounds = rounds;
  }
  return doublings;
}

}  // namespace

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

RunResult sum_up(const Job& job, const RunPlan& plan, const Shard& shard, const Segments& segments) {
  RunResult result{.total = job.empty_tally()};
  const bool has_doublings = job.keeps_doublings() && shard.count == 1 && !segments.empty();
  if (has_doublings) {
    result.doublings = first_block_doublings(job, plan, segments.front().rounds);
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

RunResult run(const Job& job, const RunPlan& plan, const SegmentsListener& listen) {
  const auto start = RunClock::now();
  const Played played = play_blocks(job, plan, {.end = (plan.rounds + job.block_rounds() - 1) / job.block_rounds()},
                                    RunClock::time_point::max(), listen);
  RunResult result = sum_up(job, plan, {}, played.segments);
  result.threads = played.threads;
  result.seconds = std::chrono::duration<double>(RunClock::now() - start).count();
  return result;
}

}  // namespace longrun
