#include "engine/run/cores.hpp"

#include <map>

#include "tests/library/scratch_folder.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

unsigned cores_with_files(const std::string& groups, const std::map<std::string, std::string>& files) {
  const ScratchFolder root;
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories(root.path(name).parent_path());
    root.write(name, text);
  };
  write("proc/self/cgroup", groups);
  for (const auto& [name, text] : files) {
    write("sys/fs/cgroup/" + name, text);
  }
  return cores_in_quota(root.path(""));
}

}  // namespace

TEST_CASE("The tightest quota of a control group and those above it limits the cores", "[cores]") {
  CHECK(cores_with_files("0::/jobs/7\n", {{"jobs/cpu.max", "250000 100000\n"}, {"jobs/7/cpu.max", "max 100000\n"}}) ==
        3);
  CHECK(cores_with_files("5:cpuset:/other\n4:cpu,cpuacct:/jobs/7\n0::/\n",
                         {{"cpu/other/cpu.cfs_quota_us", "100000\n"},
                          {"cpu/other/cpu.cfs_period_us", "100000\n"},
                          {"cpu/jobs/cpu.cfs_quota_us", "-1\n"},
                          {"cpu/jobs/cpu.cfs_period_us", "100000\n"},
                          {"cpu/jobs/7/cpu.cfs_quota_us", "200000\n"},
                          {"cpu/jobs/7/cpu.cfs_period_us", "50000\n"}}) == 4);
  // A container sees its own group as the root, whatever its name is outside.
  CHECK(cores_with_files("2:cpu:/containers/7\n",
                         {{"cpu/cpu.cfs_quota_us", "50000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}) == 1);
  CHECK(cores_with_files("0::/\n", {}) == max_threads);
}

}  // namespace longrun
