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
    if (descriptor_ < 0 || flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      const int error = errno;
      close(descriptor_);
      if (error == EWOULDBLOCK) {
        throw InputError(file.string() + " is in use by another process; wait for it, or use another file");
      }
      throw SystemError(fmt::format("cannot lock {}: {}", path_.string(), std::generic_category().message(error)));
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
  // A file with something in it was someone's own before it served as a lock.
  if (struct stat held{}; fstat(descriptor_, &held) == 0 && held.st_size == 0) {
    unlink(path_.c_str());
  }
  close(descriptor_);
}

}  // namespace longrun
