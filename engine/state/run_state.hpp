#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "engine/run/blocks.hpp"

namespace longrun {

inline constexpr std::uint64_t state_format = 2;
inline constexpr std::uint64_t max_shards = 1'000'000;

/// What decides a job's tallies, besides the seed: "game" and its digest, "bet" and its name, and so on.
using JobIdentity = std::vector<std::pair<std::string, std::string>>;

/// How far a run has come. It holds whole blocks only, so that a longer run can go on from it.
struct RunState {
  JobIdentity identity;
  /// All that is needed to build the job and its report again, in a form that the engine does not read.
  std::string spec;
  std::uint64_t seed = 0;
  std::uint64_t rounds = 0;
  Shard shard;
  /// The shard's first blocks.
  std::uint64_t blocks_done = 0;
  Segments segments;
  /// The parts of those tallies. A file of format 1 names none.
  std::optional<TallyShape> shape;
  /// That of the job which played them.
  std::uint64_t revision = 0;

  /// Whether its blocks may be wrong, and so have to be played again.
  [[nodiscard]] bool is_outdated(const Job& job) const { return blocks_done > 0 && revision < job.revision(); }
};

std::string state_bytes(const RunState& state);

/// Throws InputError, naming the file, if it is no state file, or is cut, damaged or newer than this release.
RunState read_state(const std::filesystem::path& path);

/// Throws InputError, naming `label` and what differs, unless `state` is from this job, with this seed.
void check_same_job(const RunState& state, const std::string& label, const JobIdentity& identity, std::uint64_t seed);

/// The state's tallies, with their parts in this job's places. Throws InputError unless they could have come from it.
Segments segments_for(const RunState& state, const std::string& label, const Job& job);

}  // namespace longrun
