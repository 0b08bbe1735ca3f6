#pragma once

#include <filesystem>

namespace longrun {

/// Keeps other processes from a file that is replaced by renaming, through a lock on FILE.lock beside it. The system
/// frees the lock when its process dies, so one that is left behind does no harm.
class FileLock {
 public:
  /// Throws InputError if another process holds it.
  explicit FileLock(const std::filesystem::path& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace longrun
