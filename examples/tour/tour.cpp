// The examples of docs/library.md. Usage: tour SPINS.CSV
// It writes its checkpoints and its report in the current folder.

#include <exception>
#include <iostream>
#include <longrun/analysis/writers.hpp>
#include <longrun/games/audit.hpp>
#include <longrun/games/play.hpp>
#include <longrun/games/rows.hpp>
#include <longrun/games/runs.hpp>
#include <string>
#include <vector>

namespace {

using namespace longrun;

void run_a_game() {
  const RunRequest request{.game = GameDefinition::load("craps"), .bet = "dont-pass", .rounds = 1'000'000};
  const Report report = run_game(request, {.seed = 42});
  std::cout << verdict_sentence(report) << '\n';
  save_report(report, "craps.html");
}

GameDefinition build_a_slot() {
  const std::vector<std::string> strip{"BAR", "BELL", "BELL", "PLUM"};
  GameDefinition slot;
  slot.set("game", "slot").set("reels", std::vector{strip, strip, strip});
  slot.set("patterns[0].match", GameValue::list({"BAR", "BAR", "BAR"}));
  for (const int pay : {40, 50, 60}) {
    slot.set("patterns[0].pay", pay);
    const Report report = slot.rules()->exact({});
    std::cout << "A pay of " << pay << " returns " << find_metric(report, "rtp")->exact->value << '\n';
  }
  std::cout << slot.to_toml();
  return slot;
}

void run_in_shards(const GameDefinition& slot) {
  const RunRequest request{.game = slot, .rounds = 1'000'000};
  run_game(request, {.seed = 1, .checkpoint = "1.state", .shard = RunShard{.number = 1, .count = 2}});
  run_game(request, {.seed = 1, .checkpoint = "2.state", .shard = RunShard{.number = 2, .count = 2}});
  std::cout << verdict_sentence(merge_checkpoints({"1.state", "2.state"})) << '\n';
}

void play_sessions() {
  const SessionRequest request{.game = GameDefinition::load("roulette"),
                               .strategies = {StrategyScript::load("martingale")},
                               .bankroll = 63,
                               .goal = 64};
  const Report report = run_sessions(request, {.seed = 1});
  std::cout << "The risk of ruin is " << find_metric(report, "ruin_probability")->exact->value << '\n';
}

void list_rounds() {
  const auto rows = round_rows(*load_game("slot"), {.seed = 42, .rounds = 3});
  write_rows(*rows, RowFormat::csv, [](std::string_view lines) { std::cout << lines; });
}

void play() {
  const auto craps = load_game("craps");
  const RoundTrace trace = craps->narrator("pass")->round(42, 1000);
  std::cout << trace.steps.size() << " throws paid " << trace.pay << '\n';

  Console console(*craps, {.seed = 42, .say = [](std::string_view text) { std::cout << text; }});
  console.enter("bet pass 10");
  console.enter("roll");
}

void audit(const std::string& path) {
  const Report report = audit_log(*load_game("roulette-european"), path, {.by = "table"});
  std::cout << verdict_sentence(report) << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run_a_game();
    run_in_shards(build_a_slot());
    play_sessions();
    list_rounds();
    play();
    audit(argc > 1 ? argv[1] : "spins.csv");
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
