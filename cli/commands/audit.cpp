#include "longrun/games/audit.hpp"
#include "commands/commands.hpp"
#include "options.hpp"
#include "output.hpp"

namespace longrun::cli {
namespace {

int run_audit(const Arguments& arguments) {
  const std::string path = arguments.required("FILE", "spins.csv").front();
  const AuditOptions options{.columns = arguments.all("--column"),
                             .by = arguments.text("--by"),
                             .skip_invalid = arguments.has("--skip-invalid"),
                             .stake_column = arguments.text("--stake-column"),
                             .win_column = arguments.text("--win-column"),
                             .rounds_column = arguments.text("--rounds-column"),
                             .max_stake = arguments.amount("--max-stake", "an amount such as 5 or 2.50"),
                             .decimal_mark = arguments.text("--decimal-mark"),
                             .bet = arguments.text("--bet"),
                             .alpha = read_alpha(arguments),
                             .confidence = read_confidence(arguments),
                             .encoding = read_encoding(arguments, path)};
  const std::shared_ptr<const Ruleset> rules = read_game(arguments).rules();
  std::vector<std::filesystem::path> inputs = rules->source.files;
  inputs.emplace_back(path == "-" ? "/dev/stdin" : path);
  const Output output(arguments, inputs);
  return output.deliver(audit_log(*rules, path, options));
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .summary = "Test a log of real spins, throws or slot results against the game",
          .options = {{"FILE", "FILE", "The log; - is standard input"},
                      shared("--game"),
                      {"--column", "COLUMN", "The outcomes' column, by heading or number; give two for a pair of dice",
                       true},
                      {"--by", "COLUMN", "Give a verdict for each table, machine or day in this column"},
                      {"--skip-invalid", "", "Count values that the game cannot produce, and go on"},
                      {"--stake-column", "COLUMN", "For a slot: the stakes"},
                      {"--win-column", "COLUMN", "For a slot: the wins"},
                      {"--rounds-column", "COLUMN", "For a slot's totals: how many rounds each row covers"},
                      {"--max-stake", "AMOUNT", "For a slot's totals: the most that one round can stake"},
                      {"--decimal-mark", "MARK", ". or , where the log leaves a doubt"},
                      {"--bet", "NAME", "A slot's bet that was played, or a wheel's whose return is shown (red)"},
                      shared("--alpha"),
                      shared("--confidence"),
                      shared("--encoding"),
                      shared("--format"),
                      shared("--output")},
          .examples = {"audit spins.csv --game roulette-european",
                       "audit meters.csv --game slot-lines --by machine --max-stake 5"},
          .run = run_audit};
}

}  // namespace longrun::cli
