#include "engine/support/file_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "engine/support/atomic_file.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {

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
