#include "engine/state/checkpoint.hpp"

#include <fmt/format.h>

#include "engine/support/atomic_file.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

std::filesystem::path writable(const std::filesystem::path& path) {
  check_writable(path);
  return path;
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& path, std::function<void(const std::string&)> warn)
    : path_(writable(path)), lock_(path), warn_(std::move(warn)), exists_(std::filesystem::exists(path)) {
  if (warn_ && !lock_.warning().empty()) {
    warn_("warning: " + lock_.warning());
  }
  if (exists_) {
    saved_ = read_state(path_);
  }
}

void Checkpoint::resume(RunState& state, const Job& job) const {
  if (!saved_) {
    return;
  }
  const std::string label = path_.string();
  check_same_job(*saved_, label, state.identity, state.seed);
  if (saved_->shard != state.shard) {
    throw InputError(fmt::format("{} is shard {}/{} of its run, not {}/{}; give each shard a file of its own", label,
                                 saved_->shard.index + 1, saved_->shard.count, state.shard.index + 1,
                                 state.shard.count));
  }
  state.segments = segments_for(*saved_, label, job);
  if (saved_->blocks_done > state.shard.places_below(state.rounds / job.block_rounds())) {
    throw InputError(
        fmt::format("{} is already past {}; ask for {} or more, or use another file", label, with_commas(state.rounds),
                    with_commas((saved_->shard.block_at(saved_->blocks_done - 1) + 1) * job.block_rounds())));
  }
  state.blocks_done = saved_->blocks_done;
}

void Checkpoint::save(const RunState& state) {
  try {
    replace_file(path_, state_bytes(state));
    exists_ = true;
    is_behind_ = false;
  } catch (const SystemError& error) {
    if (!exists_) {
      throw;
    }
    if (!is_behind_ && warn_) {
      warn_(fmt::format("{}; it keeps its last good state, and the run goes on", error.what()));
    }
    is_behind_ = true;
  }
}

}  // namespace longrun
