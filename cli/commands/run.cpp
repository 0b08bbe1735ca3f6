#include "cli/commands/commands.hpp"
#include "cli/long_command.hpp"
#include "cli/options.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {
namespace {

constexpr std::uint64_t default_rounds = 10'000'000;

int run_simulation(const Arguments& arguments, BlockExecutor& executor) {
  if (arguments.has("--rounds") && arguments.has("--precision")) {
    throw InputError("--rounds and --precision both set the length of the run; keep one");
  }
  LongRequest request{.rounds = arguments.count("--rounds", 1, max_rounds),
                      .precision = arguments.share("--precision", "0.01%"),
                      .default_rounds = default_rounds};
  request.spec = start_spec(arguments);
  request.spec.claims = read_claims(arguments);
  if (const std::optional<std::string> other = arguments.text("--against")) {
    request.spec.against = bundle_game(*other);
  }
  return run_long_command(arguments, request, executor);
}

}  // namespace

Command run_command(BlockExecutor& executor) {
  return {.name = "run",
          .summary = "Simulate a game and check it against the exact values",
          .options = {shared("--game"),
                      shared("--bet"),
                      {"--rounds", "N", "Rounds to play, such as 1e8 or 100M; by default 1e7"},
                      {"--precision", "P", "Or play enough rounds to give the return to ±P, such as 0.01%"},
                      shared("--seed"),
                      shared("--threads"),
                      shared("--isa"),
                      shared("--alpha"),
                      shared("--confidence"),
                      shared("--claim"),
                      {"--against", "NAME|FILE", "Check against the exact values of this other game"},
                      shared("--checkpoint"),
                      shared("--checkpoint-every"),
                      shared("--shard"),
                      shared("--format"),
                      shared("--output")},
          .examples = {"--game slot --rounds 1e8", "--game craps --bet dont-pass --precision 0.01% --seed 42",
                       "--game roulette --bet straight:17 --output report.json --output report.csv",
                       "--game roulette --against roulette-european --rounds 1e4"},
          .run = [&executor](const Arguments& arguments) { return run_simulation(arguments, executor); }};
}

}  // namespace longrun::cli
