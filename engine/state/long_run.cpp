#include "engine/state/long_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <map>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

// Neighbours are joined in ranges, as in "2, 5-9".
std::string missing_shards(const std::map<std::uint64_t, std::string>& present, std::uint64_t count) {
  std::vector<std::string> gaps;
  std::uint64_t next = 0;
  const auto gap_before = [&](std::uint64_t index) {
    if (index > next) {
      gaps.push_back(index == next + 1 ? std::to_string(index) : fmt::format("{}-{}", next + 1, index));
    }
    next = index + 1;
  };
  for (const auto& [index, path] : present) {
    gap_before(index);
  }
  gap_before(count);
  return fmt::format("{}", fmt::join(gaps, ", "));
}

Tally total_of(const Job& job, const Segments& segments) {
  Tally total = job.empty_tally();
  for (const Tally& segment : segments) {
    total.merge(segment);
  }
  return total;
}

}  // namespace

std::uint64_t next_stopping_point(const Job& job, std::uint64_t blocks) {
  constexpr unsigned leading_bits = 3;
  const std::uint64_t step = std::uint64_t{1} << static_cast<unsigned>(std::bit_width(blocks >> leading_bits));
  return std::max<std::uint64_t>(1, (blocks + step - 1) / step * step) * job.block_rounds();
}

RunResult continue_run(const Job& given_job, const RunPlan& given_plan, RunState& state, BlockExecutor& executor,
                       const Saving& saving, const StopRule& may_stop) {
  const auto start = RunClock::now();
  const KernelPool job(given_job);
  RunPlan plan = given_plan;
  plan.rounds = state.rounds;
  plan.seed = state.seed;
  std::uint64_t whole_blocks = state.shard.places_below(state.rounds / job.block_rounds());
  const std::uint64_t blocks_before = state.blocks_done;
  plan.on_progress = [&](std::uint64_t rounds) {
    if (given_plan.on_progress) {
      given_plan.on_progress(((state.blocks_done - blocks_before) * job.block_rounds()) + rounds);
    }
  };
  const auto save = [&] {
    if (saving.save) {
      saving.save(state);
    }
  };

  const auto has_more = [&] {
    if (may_stop && state.blocks_done == whole_blocks && !may_stop(total_of(job, state.segments))) {
      plan.rounds = state.rounds = next_stopping_point(job, whole_blocks + 1);
      whole_blocks = state.rounds / job.block_rounds();
    }
    return state.blocks_done < whole_blocks;
  };

  state.shape = job.tally_shape();
  state.revision = given_job.revision();
  save();
  executor.send_spec(state.spec);
  unsigned threads = 1;
  std::vector<Tally> opening;
  while (has_more() && !executor.is_stopped(plan)) {
    const auto deadline = saving.save ? RunClock::now() + std::chrono::duration_cast<RunClock::duration>(saving.period)
                                      : RunClock::time_point::max();
    const Played played =
        executor.play(job, plan, {.shard = state.shard, .first = state.blocks_done, .end = whole_blocks}, deadline);
    merge_segments(state.segments, played.segments);
    opening.insert(opening.end(), played.opening.begin(), played.opening.end());
    state.blocks_done = played.end;
    threads = std::max(threads, played.threads);
    save();
  }

  // A last block that is not whole is never saved, and is played afresh each time.
  Segments segments = state.segments;
  plan.on_progress = nullptr;
  if (state.blocks_done == whole_blocks && rounds_in(segments) < rounds_of_shard(job, state.rounds, state.shard)) {
    const Played last = play_blocks(job, plan, {.shard = state.shard, .first = whole_blocks, .end = whole_blocks + 1});
    merge_segments(segments, last.segments);
    opening.insert(opening.end(), last.opening.begin(), last.opening.end());
  }
  RunResult result = sum_up(job, plan, state.shard, segments, std::move(opening));
  result.threads = threads;
  result.seconds = std::chrono::duration<double>(RunClock::now() - start).count();
  return result;
}

RunState merge_shards(const std::vector<std::filesystem::path>& paths,
                      const std::function<const Job&(const RunState&)>& job_of) {
  const RunState first = read_state(paths.at(0));
  const Job& job = job_of(first);
  RunState merged{.identity = first.identity, .spec = first.spec, .seed = first.seed, .rounds = first.rounds};
  std::map<std::uint64_t, std::string> present;
  for (const std::filesystem::path& path : paths) {
    const RunState state = read_state(path);
    const std::string label = path.string();
    check_same_job(state, label, first.identity, first.seed);
    if (state.rounds != first.rounds || state.shard.count != first.shard.count) {
      throw InputError(fmt::format("{} is one of {} of {}, and {} is one of {} of {}; merge the files of one run",
                                   label, counted(state.shard.count, "shard"), counted(state.rounds, "round"),
                                   paths.front().string(), counted(first.shard.count, "shard"),
                                   counted(first.rounds, "round")));
    }
    if (state.is_outdated(job)) {
      throw InputError(label +
                       " was saved by a release that could pay this game wrongly; run its command again, which plays "
                       "its rounds afresh");
    }
    merge_segments(merged.segments, segments_for(state, label, job));
    if (const auto [other, is_new] = present.try_emplace(state.shard.index, label); !is_new) {
      throw InputError(fmt::format("{} and {} are both shard {}/{}; give each shard once", other->second, label,
                                   state.shard.index + 1, state.shard.count));
    }
    if (state.blocks_done < state.shard.places_below(state.rounds / job.block_rounds())) {
      throw InputError(fmt::format("{} (shard {}/{}) is not finished; run its command again to finish it", label,
                                   state.shard.index + 1, state.shard.count));
    }
    // Shard 1 sets the options of the report, in whatever order the files are given.
    merged.spec = state.shard.index == 0 ? state.spec : merged.spec;
    merged.blocks_done += state.blocks_done;
  }
  if (present.size() < first.shard.count) {
    throw InputError(fmt::format("of {}, these are missing: {}; add their files", counted(first.shard.count, "shard"),
                                 missing_shards(present, first.shard.count)));
  }
  return merged;
}

}  // namespace longrun
