#include "engine/state/checkpoint.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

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
  if (saved_->is_outdated(job)) {
    if (warn_) {
      warn_(fmt::format("{} was saved by a release that could pay this game wrongly, so its rounds are played again",
                        label));
    }
    return;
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

FileLock::FileLock(const std::filesystem::path& file) : path_(behind_links(file).string() + ".lock") {
  for (;;) {
    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor_ < 0 && errno == EACCES) {
      // Another user's lock file cannot be written, but it can still be locked.
      descriptor_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    }
    if (descriptor_ < 0 || flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      const int error = errno;
      if (error == EWOULDBLOCK) {
        close(descriptor_);
        throw InputError(file.string() + " is in use by another process; wait for it, or use another file");
      }
      warning_ = fmt::format("cannot lock {}: {}; the run goes on, so see that no other process uses {}",
                             path_.string(), std::generic_category().message(error), file.string());
      return;
    }
    // The last holder may have removed the file between the open and the lock.
    struct stat held{};
    struct stat named{};
    if (fstat(descriptor_, &held) == 0 && stat(path_.c_str(), &named) == 0 && held.st_ino == named.st_ino) {
      return;
    }
    close(descriptor_);
  }
}

FileLock::~FileLock() {
  if (descriptor_ < 0) {
    return;
  }
  // A file with something in it was someone's own before it served as a lock.
  if (struct stat held{}; fstat(descriptor_, &held) == 0 && held.st_size == 0) {
    unlink(path_.c_str());
  }
  close(descriptor_);
}

}  // namespace longrun
