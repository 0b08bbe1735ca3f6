#include <fmt/format.h>

#include "analysis/tables/numbers.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "engine/support/text.hpp"
#include "games/audit/auditor.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {
namespace {

std::optional<LoggedAmount> read_largest_stake(const Arguments& arguments) {
  const std::optional<std::string> typed = arguments.text("--max-stake");
  if (!typed) {
    return std::nullopt;
  }
  const Fraction amount = parse_decimal(*typed).value_or(Decimal()).value * static_cast<long>(logged_unit);
  if (typed->ends_with('%') || amount <= 0 || amount.get_den() != 1 || !amount.get_num().fits_slong_p()) {
    throw InputError(fmt::format("--max-stake cannot be {}; give an amount such as 5 or 2.50", in_quotes(*typed)));
  }
  return amount.get_num().get_si();
}

char read_decimal_mark(const Arguments& arguments) {
  const std::string mark = arguments.text("--decimal-mark").value_or("");
  if (!mark.empty() && mark != "." && mark != ",") {
    throw InputError(fmt::format("--decimal-mark cannot be {}; give . or ,", in_quotes(mark)));
  }
  return mark.empty() ? '\0' : mark.front();
}

int run_audit(const Arguments& arguments) {
  const CheckOptions levels = read_check_options(arguments);
  const auto text = [&](const char* key) { return arguments.text(key).value_or(""); };
  const AuditRequest request{.log = {.path = arguments.required("FILE", "spins.csv"),
                                     .columns = arguments.all("--column"),
                                     .by = text("--by"),
                                     .skip_invalid = arguments.has("--skip-invalid"),
                                     .stake_column = text("--stake-column"),
                                     .win_column = text("--win-column"),
                                     .rounds_column = text("--rounds-column"),
                                     .decimal_mark = read_decimal_mark(arguments)},
                             .bet = text("--bet"),
                             .largest_stake = read_largest_stake(arguments),
                             .alpha = levels.alpha,
                             .confidence = levels.confidence};
  const std::unique_ptr<Ruleset> rules = read_game(arguments);
  std::vector<std::filesystem::path> inputs = rules->source.files;
  inputs.emplace_back(request.log.path == "-" ? "/dev/stdin" : request.log.path);
  const Output output(arguments, inputs);
  return output.deliver(audit(*rules, request));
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
                      {"--bet", "NAME", "For a wheel: the bet whose return is shown; by default red"},
                      shared("--alpha"),
                      shared("--confidence"),
                      shared("--format"),
                      shared("--output")},
          .examples = {"audit spins.csv --game roulette-european",
                       "audit meters.csv --game slot-lines --by machine --max-stake 5"},
          .run = run_audit};
}

}  // namespace longrun::cli
