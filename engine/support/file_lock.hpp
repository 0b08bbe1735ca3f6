#pragma once

#include <filesystem>
#include <string>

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

}  // namespace longrun
