#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "engine/state/run_state.hpp"

namespace longrun {

/// Keeps other processes from a file that is replaced by renaming, through a lock on FILE.lock beside it. The system
/// frees the lock when its process dies, so one that is left behind does no harm.
class FileLock {
 public:
  /// Throws InputError if another process holds it. If no lock can be had at all, it holds none, and has a warning.
  explicit FileLock(const std::filesystem::path& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// Empty if the lock is held.
  [[nodiscard]] const std::string& warning() const { return warning_; }

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
  std::string warning_;
};

/// A run's state file, held against other processes for as long as this lives. A refused file is left untouched.
class Checkpoint {
 public:
  /// Throws InputError if the file cannot be written, is in use, or exists and cannot be read as a state.
  /// `warn`, if there is one, is told if the file cannot be locked or is outdated, and when saves begin to fail.
  Checkpoint(const std::filesystem::path& path, std::function<void(const std::string&)> warn);

  /// What the file held when it was opened, or null.
  [[nodiscard]] const RunState* saved() const { return saved_ ? &*saved_ : nullptr; }

  /// Gives a fresh `state` the blocks that were saved, unless they are outdated. Throws InputError if they are not
  /// the start of its run.
  void resume(RunState& state, const Job& job) const;

  /// If the first save of a new file fails, it throws SystemError. After that a failure keeps the last good state.
  void save(const RunState& state);

  /// Whether the last save failed.
  [[nodiscard]] bool is_behind() const { return is_behind_; }

 private:
  std::filesystem::path path_;
  FileLock lock_;
  std::function<void(const std::string&)> warn_;
  std::optional<RunState> saved_;
  bool exists_ = false;
  bool is_behind_ = false;
};

}  // namespace longrun
