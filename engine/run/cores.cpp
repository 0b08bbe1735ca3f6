#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

#include "engine/run/cores.hpp"
#include "longrun/engine/runner.hpp"

#ifdef __linux__
#include <sched.h>
#endif

namespace longrun {
namespace {

unsigned cores_in_affinity_mask() {
#ifdef __linux__
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof(mask), &mask) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&mask));
  }
#endif
  return std::thread::hardware_concurrency();
}

// The files give microseconds of processor time in each period. No quota is written "max" or -1.
double cores_of_group(const std::filesystem::path& folder, bool is_version_2) {
  double quota = 0;
  double period = 0;
  if (is_version_2) {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::ceil(quota / period) : max_threads;
}

}  // namespace

unsigned cores_in_quota(const std::filesystem::path& root) {
  double cores = max_threads;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "number:controllers:/group", and version 2 names no controllers.
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && ("," + controllers + ",").find(",cpu,") == std::string::npos) {
      continue;
    }
    // The quota of every group above this one holds as well.
    std::filesystem::path folder = root / (is_version_2 ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu");
    cores = std::min(cores, cores_of_group(folder, is_version_2));
    for (const std::filesystem::path& name : std::filesystem::path(path).relative_path()) {
      folder /= name;
      cores = std::min(cores, cores_of_group(folder, is_version_2));
    }
  }
  return static_cast<unsigned>(cores);
}

unsigned usable_cores() { return std::max(1U, std::min(cores_in_affinity_mask(), cores_in_quota("/"))); }

}  // namespace longrun
