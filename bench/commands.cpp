// Whole commands, from start-up to exit. Each counts as the number of baseline items whose time it must beat.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <stdexcept>

#include "bench/cases.hpp"

namespace longrun::bench {
namespace {

struct CommandCase {
  std::string name;
  std::vector<std::string> arguments;
  std::string baseline;
  std::uint64_t baseline_items;
  double max_megabytes;
};

void add_command(CommandCase command) {
  command.arguments.insert(command.arguments.begin(), SIMULATE_PATH);
  const auto peak = std::make_shared<double>();
  add({.name = command.name,
       .baseline = command.baseline,
       .target = 1,
       .work =
           [command, peak] {
             *peak = std::max(*peak, run_program(command.arguments).peak_megabytes);
             return command.baseline_items;
           },
       .remark =
           [command, peak] {
             return fmt::format("{:.0f} MB of {} {}", *peak, command.max_megabytes,
                                *peak < command.max_megabytes ? "met" : "MISSED");
           }});
}

// It runs on one thread, so its time is its CPU time. A game with a file in this folder is timed against `slot-lines`.
void add_tuning(const std::string& game, const std::string& name, std::vector<std::string> targets,
                std::uint64_t plain_spins) {
  const std::string file = fmt::format("{}/{}.toml", BENCH_FOLDER, game);
  const bool is_built_in = !std::filesystem::exists(file);
  const std::filesystem::path folder = std::filesystem::temp_directory_path() / "longrun-bench-tuned";
  targets.insert(targets.begin(), {SIMULATE_PATH, "tune", "--game", is_built_in ? game : file, "--seed", "1",
                                   "--threads", "1", "--save", (folder / "game.toml").string()});
  add({.name = game + "/" + name,
       .baseline = (is_built_in ? game : "slot-lines") + "/plain",
       .target = 1,
       .work =
           [=] {
             std::filesystem::create_directories(folder);
             if (run_program(targets).has_failed_check) {
               throw std::runtime_error("the tuning of " + game + " missed its targets");
             }
             std::filesystem::remove_all(folder);
             return plain_spins;
           },
       .repetitions = 1});
}

// With a bet of 10 credits, every pay of the 20-line game is a whole number of tenths of a bet.
void add_export() {
  constexpr std::uint64_t books = 100'000;
  const std::string path = (std::filesystem::temp_directory_path() / "longrun-bench-export").string();
  add({.name = "slot-lines/export-books",
       .baseline = "slot-lines/plain",
       .target = 1.0 / 500,
       .work =
           [=] {
             std::filesystem::remove_all(path);
             run_program({SIMULATE_PATH, "export", "--game", "slot-lines", "--set", "bet=10", "--seed", "1",
                          "--threads", "1", "--books", std::to_string(books), "--to", path});
             std::filesystem::remove_all(path);
             return books;
           },
       .repetitions = 3});
}

}  // namespace

void add_command_cases() {
  add_export();
  add_tuning("slot-lines", "tune-return", {"--target", "rtp=94%"}, 40'000'000);
  add_tuning("slot-lines", "tune-three-targets",
             {"--target", "rtp=94%", "--target", "hit_frequency=36%", "--target", "feature_odds=150"}, 400'000'000);
  // That many plain spins take about five minutes.
  add_tuning("slot-clusters", "tune-return", {"--target", "rtp=94%"}, 250'000'000);
  // These take about 30 seconds, 3 minutes and 10 minutes.
  const auto of_all_bets = [](const std::string& target) {
    return std::vector<std::string>{"--bet", "all", "--vary", "strips,cost,weights", "--target", target};
  };
  add_tuning("slot-family", "tune-five-bets", of_all_bets("rtp=96.2%,94%,92%+-0.1%"), 300'000'000);
  add_tuning("slot-collector", "tune-two-bets", of_all_bets("rtp=96.2%+-0.2%"), 1'800'000'000);
  add_tuning("slot-cell-multipliers", "tune-two-bets", of_all_bets("rtp=96.2%+-0.2%"), 6'000'000'000);
  add_command({.name = "slot/1e8-command",
               .arguments = {"--game", "slot", "--rounds", "1e8"},
               .baseline = "slot/plain",
               .baseline_items = 3'000'000,
               .max_megabytes = 32});
  add_command({.name = "slot-lines/exact-command",
               .arguments = {"exact", "--game", "slot-lines"},
               .baseline = "slot-lines/plain",
               .baseline_items = 20'000'000,
               .max_megabytes = 500});
  add_command(
      {.name = "slot-tumbling-lines/listing-command",
       .arguments = {"exact", "--game", std::string(BENCH_FOLDER) + "/slot-tumbling-lines.toml", "--threads", "1"},
       .baseline = "slot-tumbling-lines/plain",
       .baseline_items = 6'000'000,
       .max_megabytes = 500});
  for (const std::string game : {"blackjack", "video-poker"}) {
    add_command({.name = game + "/exact-command",
                 .arguments = {"exact", "--game", game, "--threads", "1"},
                 .baseline = "blackjack-counting/plain",
                 .baseline_items = 3'000'000,
                 .max_megabytes = 200});
  }
}

}  // namespace longrun::bench
