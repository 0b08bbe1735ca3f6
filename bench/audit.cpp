// Whole audits of logs, against awk merely counting or adding up their values.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "bench/cases.hpp"

namespace longrun::bench {
namespace {

constexpr std::uint64_t logged_rows = 20'000'000;
constexpr std::size_t cards = 52;

// The file is written when it is first asked for, and removed at exit.
class LogFile {
 public:
  LogFile(const std::string& name, std::string heading, std::function<std::string(std::minstd_rand&)> draw_row,
          std::uint64_t rows = logged_rows)
      : path_(std::filesystem::temp_directory_path() / fmt::format("longrun-bench-{}-{}", getpid(), name)),
        heading_(std::move(heading)),
        draw_row_(std::move(draw_row)),
        rows_(rows) {}
  LogFile(const LogFile&) = delete;
  LogFile& operator=(const LogFile&) = delete;
  ~LogFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  std::string path() {
    if (!std::exchange(is_written_, true)) {
      std::minstd_rand generator(1);
      std::ofstream file(path_);
      file.exceptions(std::ios::failbit | std::ios::badbit);
      file << heading_;
      for (std::uint64_t i = 0; i < rows_; ++i) {
        file << draw_row_(generator) << '\n';
      }
    }
    return path_;
  }

 private:
  std::filesystem::path path_;
  std::string heading_;
  std::function<std::string(std::minstd_rand&)> draw_row_;
  std::uint64_t rows_;
  bool is_written_ = false;
};

std::string spin_row(std::minstd_rand& generator) { return std::to_string(generator() % 37); }

std::string shuffle_row(std::minstd_rand& generator) {
  std::array<int, cards> deck{};
  std::iota(deck.begin(), deck.end(), 1);
  std::ranges::shuffle(deck, generator);
  return fmt::format("{}", fmt::join(deck, ","));
}

// The tables take turns at random, which is the hardest order for an audit by table.
std::string table_row(std::minstd_rand& generator) {
  const auto table = 1 + (generator() % 8);
  return fmt::format("Table {},{}", table, spin_row(generator));
}

std::string stake_row(std::minstd_rand& generator) {
  constexpr std::array stakes{0.5, 1.0, 2.0, 5.0};
  constexpr std::array<double, 16> multiples{2, 2, 5, 10};
  const double stake = stakes[generator() % stakes.size()];
  return fmt::format("{:.2f},{:.2f}", stake, stake * multiples[generator() % multiples.size()]);
}

void add_audit_beside_awk(const std::string& name, double target, const std::shared_ptr<LogFile>& log,
                          const std::string& awk_program, const std::vector<std::string>& options) {
  add({.name = name + "/awk", .work = [=] {
         run_program({"awk", "-F,", awk_program, log->path()});
         return logged_rows;
       }});
  const auto peak = std::make_shared<double>();
  add({.name = name + "/command",
       .baseline = name + "/awk",
       .target = target,
       .work =
           [=] {
             std::vector<std::string> words{SIMULATE_PATH, "audit", log->path()};
             words.insert(words.end(), options.begin(), options.end());
             *peak = std::max(*peak, run_program(words).peak_megabytes);
             return logged_rows;
           },
       .remark = [peak] { return fmt::format("{:.0f} MB", *peak); }});
}

// Each machine has its own number of rounds, so that no two share a distribution.
void add_audit_of_machines(const std::string& name, std::uint64_t machines, const std::string& baseline) {
  const auto meter_row = [](std::minstd_rand& generator) {
    const auto machine = generator();
    const auto rounds = 20'000 + (generator() % 400'000);
    return fmt::format("M{},{},{},{}", machine, rounds, rounds, rounds * 96 / 100);
  };
  const auto log = std::make_shared<LogFile>(fmt::format("machines-{}.csv", machines),
                                             "machine,games,coin in,coin out\n", meter_row, machines);
  add({.name = name, .baseline = baseline, .work = [=] {
         run_program(
             {SIMULATE_PATH, "audit", log->path(), "--game", "slot-lines", "--by", "machine", "--max-stake", "1"});
         return machines;
       }});
}

}  // namespace

void add_audit_cases() {
  add_audit_of_machines("audit-machines/20", 20, "");
  add_audit_of_machines("audit-machines/2000", 2000, "audit-machines/20");
  const auto counting = [](const std::string& key) { return "{n[" + key + "]++} END {for (v in n) print v, n[v]}"; };
  const auto tables = std::make_shared<LogFile>("tables.csv", "table,number\n", table_row);
  const auto spins = std::make_shared<LogFile>("spins.txt", "", spin_row);
  add_audit_beside_awk("audit", 3, spins, counting("$1"), {"--game", "roulette-european"});
  add_audit_beside_awk("audit-range", 1, spins, counting("$1"), {"--range", "0..36"});
  add_audit_beside_awk(
      "audit-shuffles", 1, std::make_shared<LogFile>("shuffles.csv", "", shuffle_row, logged_rows / cards),
      "{for (i = 1; i <= NF; i++) n[$i]++} END {for (v in n) print v, n[v]}", {"--shuffles", std::to_string(cards)});
  add_audit_beside_awk("audit-table", 2, tables, counting("$2"), {"--game", "roulette-european"});
  add_audit_beside_awk("audit-by-table", 2, tables, counting("$1, $2"),
                       {"--game", "roulette-european", "--by", "table"});
  add_audit_beside_awk("audit-stakes", 2, std::make_shared<LogFile>("stakes.csv", "stake,win\n", stake_row),
                       "{staked += $1; won += $2} END {print won / staked}", {"--game", "slot"});
}

}  // namespace longrun::bench
