#include "engine/support/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <csignal>
#include <random>
#include <system_error>

#include "engine/support/sha256.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

constexpr std::string_view draft_prefix = ".longrun-";
constexpr std::string_view draft_suffix = ".tmp";

// A process's number means something only on its own machine, so a draft's name has both.
std::string draft_host_tag() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return "-" + sha256(host.data()).substr(0, 8) + "-";
}

fs::path draft_path_for(const fs::path& target) {
  return folder_of(target) /
         fmt::format("{}{}{}{:08x}{}", draft_prefix, getpid(), draft_host_tag(), std::random_device()(), draft_suffix);
}

// A draft is written to all the time, so an old one is abandoned, whichever machine made it.
bool is_abandoned_draft(const fs::directory_entry& entry) {
  constexpr std::chrono::hours max_draft_age(1);
  const std::string name = entry.path().filename().string();
  if (!name.starts_with(draft_prefix) || !name.ends_with(draft_suffix)) {
    return false;
  }
  pid_t writer = 0;
  const std::string_view rest = std::from_chars(&name[draft_prefix.size()], name.data() + name.size(), writer).ptr;
  std::error_code error;
  const fs::file_time_type written = entry.last_write_time(error);
  if (writer <= 0 || error) {
    return false;
  }
  // A folder's time stands still while a file in it is written.
  return (fs::file_time_type::clock::now() - written > max_draft_age && !entry.is_directory(error)) ||
         (rest.starts_with(draft_host_tag()) && kill(writer, 0) != 0 && errno == ESRCH);
}

void clear_abandoned_drafts(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (is_abandoned_draft(*entry)) {
      std::error_code ignored;
      fs::remove_all(entry->path(), ignored);
    }
  }
}

// In a sticky folder, such as /tmp, only the owner of a file or of the folder may rename over that file.
bool is_kept_by_sticky_folder(const struct stat& file, const fs::path& folder_path) {
  struct stat folder{};
  const uid_t user = geteuid();
  return stat(folder_path.c_str(), &folder) == 0 && (folder.st_mode & S_ISVTX) != 0 && user != 0 &&
         user != file.st_uid && user != folder.st_uid;
}

// A draft is a new file beside its target. It is removed again unless it takes the target's place.
class DraftFile {
 public:
  explicit DraftFile(const fs::path& target)
      : target_(target),
        path_(draft_path_for(target)),
        descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {}
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  ~DraftFile() {
    if (is_open()) {
      close(descriptor_);
      unlink(path_.c_str());
    }
  }

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }

  void take_permissions() const {
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) {
      fchmod(descriptor_, old.st_mode & 0777U);
    }
  }

  [[nodiscard]] bool append(std::string_view content) const { return write_fully(descriptor_, content); }

  [[nodiscard]] bool commit() const {
    if (fsync(descriptor_) != 0 || rename(path_.c_str(), target_.c_str()) != 0) {
      return false;
    }
    // The new name survives a power cut only once the folder is on disk too.
    if (const int folder = open(folder_of(target_).c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
      fsync(folder);
      close(folder);
    }
    return true;
  }

 private:
  fs::path target_;
  fs::path path_;
  int descriptor_;
};

}  // namespace

fs::path behind_links(fs::path path) {
  constexpr int max_links = 40;
  std::error_code ignored;
  for (int hops = 0; hops < max_links && fs::is_symlink(path, ignored); ++hops) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

bool write_fully(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) {
      return false;
    }
    content.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
  return true;
}

bool is_one_of(const std::filesystem::path& path, std::span<const std::filesystem::path> files) {
  namespace fs = std::filesystem;
  return std::ranges::any_of(files, [&](const fs::path& file) {
    std::error_code ignored;
    return fs::equivalent(path, file, ignored) ||
           fs::absolute(path).lexically_normal() == fs::absolute(file).lexically_normal();
  });
}

void check_writable(const fs::path& path) {
  const auto refuse = [&](std::string_view why) {
    throw InputError(fmt::format("cannot write {}: {}", path.string(), why));
  };
  const fs::path target = behind_links(path);
  struct stat old{};
  if (stat(target.c_str(), &old) == 0) {
    if (!S_ISREG(old.st_mode)) {
      refuse("it is a folder or a device; name a file");
    }
    if (access(target.c_str(), W_OK) != 0) {
      refuse(last_error() + "; choose another name");
    }
    if (is_kept_by_sticky_folder(old, folder_of(target))) {
      refuse("it is another user's, in a folder where only its owner may replace it; choose another name");
    }
  } else if (errno != ENOENT) {
    refuse(last_error() + "; choose another name");
  }
  clear_abandoned_drafts(folder_of(target));
  if (const DraftFile draft(target); !draft.is_open()) {
    refuse(errno == ENOENT ? "its folder does not exist; create it first" : last_error() + "; choose another folder");
  }
}

void replace_file(const fs::path& path, std::string_view content) {
  replace_file(path, [&](const auto& write) { write(content); });
}

void replace_file(const fs::path& path,
                  const std::function<void(const std::function<void(std::string_view)>&)>& produce) {
  const auto require = [&](bool has_worked) {
    if (!has_worked) {
      throw SystemError(fmt::format("cannot write {}: {}", path.string(), last_error()));
    }
  };
  const DraftFile draft(behind_links(path));
  require(draft.is_open());
  draft.take_permissions();
  produce([&](std::string_view piece) { require(draft.append(piece)); });
  require(draft.commit());
}

void create_folder(const fs::path& path, const std::function<void(const fs::path&)>& produce) {
  const auto cannot = [&](const std::string& why) { return fmt::format("cannot write {}: {}", path.string(), why); };
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(behind_links(path), error), error);
  target = target.has_filename() ? target : target.parent_path();
  if (fs::exists(target, error) && !(fs::is_directory(target, error) && fs::is_empty(target, error))) {
    throw InputError(cannot("it is there already; remove it, or name a new folder"));
  }
  // The shell would be left in a folder that no longer has a name.
  if (fs::equivalent(target, ".", error)) {
    throw InputError(cannot("it is the current folder; name a new one"));
  }
  clear_abandoned_drafts(folder_of(target));
  const fs::path draft = draft_path_for(target);
  if (mkdir(draft.c_str(), 0777) != 0) {
    throw InputError(cannot(errno == ENOENT ? "the folder that would hold it does not exist; create that first"
                                            : last_error() + "; choose another folder"));
  }
  try {
    produce(draft);
    if (rename(draft.c_str(), target.c_str()) != 0) {
      throw SystemError(cannot(last_error()));
    }
  } catch (...) {
    fs::remove_all(draft, error);
    throw;
  }
}

}  // namespace longrun
