// A whole audit of a log of one spin a line, against awk merely counting the values.

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <memory>
#include <random>

#include "bench/cases.hpp"

namespace longrun::bench {
namespace {

constexpr std::uint64_t logged_spins = 20'000'000;

// Written when first asked for, and removed at exit.
class SpinLog {
 public:
  SpinLog() : path_(std::filesystem::temp_directory_path() / fmt::format("longrun-bench-{}.txt", getpid())) {
    std::minstd_rand generator(1);
    std::uniform_int_distribution<int> spin(0, 36);
    std::ofstream file(path_);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    for (std::uint64_t i = 0; i < logged_spins; ++i) {
      file << spin(generator) << '\n';
    }
  }
  SpinLog(const SpinLog&) = delete;
  SpinLog& operator=(const SpinLog&) = delete;
  ~SpinLog() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  static std::string path() {
    static const SpinLog log;
    return log.path_;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace

void add_audit_cases() {
  add({.name = "audit/awk", .work = [] {
         run_program({"awk", "{n[$1]++} END {for (v in n) print v, n[v]}", SpinLog::path()});
         return logged_spins;
       }});
  const auto peak = std::make_shared<double>();
  add({.name = "audit/command",
       .baseline = "audit/awk",
       .target = 3,
       .work =
           [peak] {
             const CommandRun run =
                 run_program({SIMULATE_PATH, "audit", SpinLog::path(), "--game", "roulette-european"});
             *peak = std::max(*peak, run.peak_megabytes);
             return logged_spins;
           },
       .remark = [peak] { return fmt::format("{:.0f} MB", *peak); }});
}

}  // namespace longrun::bench
