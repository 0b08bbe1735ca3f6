#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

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

// The tightest quota of this process's control group (version 2) and the groups above it.
unsigned cores_in_quota() {
  std::ifstream groups("/proc/self/cgroup");
  std::string line;
  while (std::getline(groups, line) && !line.starts_with("0::/")) {
  }
  double cores = max_threads;
  for (std::filesystem::path group = line.starts_with("0::/") ? line.substr(4) : "";; group = group.parent_path()) {
    std::ifstream limit("/sys/fs/cgroup" / group / "cpu.max");
    double quota = 0;
    double period = 0;
    if (limit >> quota >> period && quota > 0 && period > 0) {
      cores = std::min(cores, std::ceil(quota / period));
    }
    if (!group.has_relative_path()) {
      return static_cast<unsigned>(cores);
    }
  }
}

}  // namespace

unsigned usable_cores() { return std::max(1U, std::min(cores_in_affinity_mask(), cores_in_quota())); }

}  // namespace longrun
