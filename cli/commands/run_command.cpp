#include <algorithm>
#include <iterator>

#include "commands/commands.hpp"
#include "longrun/engine/errors.hpp"
#include "options.hpp"

namespace longrun::cli {
namespace {

int run_simulation(const Arguments& arguments, Cluster* cluster) {
  const Sweep sweep = read_sweep(arguments);
  if (sweep.variants().size() > 1 && arguments.has("--checkpoint")) {
    throw InputError("a checkpoint holds one game; give --set one value");
  }
  RunRequest request{.game = sweep.variants().front().second,
                     .bet = arguments.text("--bet"),
                     .rounds = arguments.count("--rounds", 1, max_rounds),
                     .precision = arguments.share("--precision", "0.01%"),
                     .claims = read_claims(arguments),
                     .alpha = read_alpha(arguments),
                     .confidence = read_confidence(arguments),
                     .breakdown = arguments.has("--breakdown")};
  std::vector<std::filesystem::path> inputs = request.game.rules()->source.files;
  if (arguments.has("--against")) {
    request.against = read_game(arguments, "--against");
    std::ranges::copy(request.against->rules()->source.files, std::back_inserter(inputs));
  }
  // The variants share one seed, and the chance of a false alarm.
  request.alpha /= static_cast<double>(sweep.variants().size());
  return deliver_run(arguments, inputs, cluster, [&](RunOptions options) {
    if (sweep.variants().size() > 1) {
      options.seed = read_seed(arguments);
    }
    return sweep.report([&](const GameDefinition& game) {
      request.game = game;
      return run_game(request, options);
    });
  });
}

}  // namespace

Command run_command(Cluster* cluster) {
  return {
      .name = "run",
      .summary = "Simulate a game and check it against the exact values",
      .options = grouped({shared("--game"),
                          shared("--bet"),
                          {"--rounds", "N", "Rounds to play, such as 1e8 or 100M; by default 1e7"},
                          {"--precision", "P", "Or play enough rounds to give the return to ±P, such as 0.01%"},
                          shared("--seed"),
                          shared("--set"),
                          shared("--output")},
                         {{"Checks and figures",
                           {shared("--claim"),
                            {"--against", "NAME|FILE", "Check against the exact values of this other game"},
                            {"--breakdown", "", "For a slot: add each source of return and each combination; slower"},
                            shared("--alpha"),
                            shared("--confidence")}},
                          {"Long runs",
                           {shared("--checkpoint"), shared("--checkpoint-every"), shared("--shard"),
                            shared("--threads"), shared("--isa")}},
                          {"Files and formats", {shared("--encoding"), shared("--all-outcomes"), shared("--format")}}}),
      .examples = {"--game slot --rounds 1e8", "--game craps --bet dont-pass --precision 0.01% --seed 42",
                   "--game roulette --bet straight:17 --output report.json --output report.csv",
                   "--game roulette --against roulette-european --rounds 1e4"},
      .run = [cluster](const Arguments& arguments) { return run_simulation(arguments, cluster); }};
}

}  // namespace longrun::cli
