#include "cli/commands/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {
namespace {

constexpr std::uint64_t default_rounds = 10'000'000;

int run_simulation(const Arguments& arguments) {
  if (arguments.has("--rounds") && arguments.has("--precision")) {
    throw InputError("--rounds and --precision both set the length of the run; keep one");
  }
  RunPlan plan = read_plan(arguments, arguments.count("--rounds", 1, max_rounds).value_or(default_rounds));
  CheckOptions options = read_check_options(arguments);
  const std::optional<double> precision = arguments.share("--precision", "0.01%");
  const std::vector<Claim> claims = read_claims(arguments);

  const std::unique_ptr<Ruleset> rules = read_game(arguments);
  const std::unique_ptr<Ruleset> other_rules =
      arguments.has("--against") ? load_game(arguments.required("--against", "")) : nullptr;
  std::vector<std::filesystem::path> inputs = rules->source.files;
  if (other_rules) {
    inputs.insert(inputs.end(), other_rules->source.files.begin(), other_rules->source.files.end());
  }
  const Output output(arguments, inputs);

  Experiment experiment = rules->experiment(arguments.text("--bet").value_or(""));
  experiment.claims.insert(experiment.claims.end(), claims.begin(), claims.end());
  Experiment other;
  if (other_rules) {
    other = other_rules->experiment(other_rules->source.info.kind == experiment.info.kind ? experiment.bet : "");
    options.against = &other;
  }
  if (precision) {
    plan.rounds = rounds_for_precision(experiment.model, *precision, options.confidence);
  }
  const Report report = [&] {
    ProgressBar bar(plan.rounds);
    return simulate(experiment, plan, options,
                    {.stop = &stop_on_signal(), .on_progress = [&](std::uint64_t done) { bar.show(done); }});
  }();
  return output.deliver(report);
}

}  // namespace

Command run_command() {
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
                      shared("--format"),
                      shared("--output")},
          .examples = {"--game slot --rounds 1e8", "--game craps --bet dont-pass --precision 0.01% --seed 42",
                       "--game roulette --bet straight:17 --output report.json --output report.csv",
                       "--game roulette --against roulette-european --rounds 1e4"},
          .run = run_simulation};
}

}  // namespace longrun::cli
