#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "longrun/games/rows.hpp"
#include "options.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

int run_rounds(const Arguments& arguments) {
  const std::shared_ptr<const Ruleset> rules = read_game(arguments).rules();
  const RoundRowsRequest request{
      .seed = read_seed(arguments),
      .bet = arguments.text("--bet"),
      .round = arguments.count("--round", 1, max_rounds).value_or(1),
      .rounds = arguments.count("--rounds", 1, max_rounds).value_or(RoundRowsRequest().rounds),
      .min_pay = arguments.amount("--min-pay", "a pay in bets, such as 100"),
      .feature = arguments.text("--feature"),
      .threads = read_threads(arguments),
      .allows_places = true,
      .examples = arguments.count("--examples", 1, max_rounds).value_or(0),
      .largest = arguments.count("--largest", 1, max_rounds).value_or(0),
      .events = arguments.has("--events"),
      .draws = arguments.has("--draws")};
  const RowFormat usual = request.events || request.draws ? RowFormat::jsonl : RowFormat::csv;
  const RowFormat format = arguments.has("--format") ? parse_row_format(arguments.text("--format")) : usual;
  if (arguments.has("--output")) {
    check_rows_path(arguments.text("--output"), "output", rules->source.files);
  }
  solve_with_progress(arguments, *rules);
  const std::unique_ptr<RowReader> rows = round_rows(*rules, request);
  for (const std::string& warning : rules->source.warnings) {
    complain("warning: " + warning);
  }
  name_unasked_seed(arguments, request.seed);
  if (arguments.has("--output")) {
    save_rows_until_signal(*rows, arguments.text("--output"));
  } else {
    // A signal ends the output at the end of a line.
    write_rows(*rows, format, print, stop_on_signal());
  }
  return caught_signal() != 0 ? exit_signal_base + caught_signal() : exit_ok;
}

}  // namespace

Command rounds_command() {
  return {.name = "rounds",
          .summary = "Write a row for each round of a run",
          .options = grouped(
              {shared("--game"),
               shared("--bet"),
               {"--rounds", "N", "How many rounds to play; by default 1,000"},
               shared("--round"),
               shared("--seed"),
               shared("--set"),
               {"--output", "FILE", "Write a .csv or .jsonl file in place of standard output", false, {"--format"}}},
              {{"Which rounds to keep",
                {{"--min-pay", "BETS", "Keep only the rounds that pay at least this many bets"},
                 {"--feature", "NAME", "Keep only the rounds that play this feature"},
                 {"--examples", "N", "Keep only the first N rounds of each feature and of each outcome"},
                 {"--largest", "N", "Keep only the N largest wins, and any examples"}}},
               {"What to write of each",
                {{"--events", "", "Write each round's typed events, as a line of JSON"},
                 {"--draws", "", "Write its draws as well as its events, as a test vector"}}},
               {"Other options",
                {shared("--threads"),
                 shared("--encoding"),
                 {"--format", "FORMAT", "csv or jsonl, for standard output; by default csv, or jsonl for events"}}}}),
          .examples = {"rounds --game slot --rounds 10 --seed 42",
                       "rounds --game slot-hold --rounds 1e6 --seed 1 --min-pay 200 --output big-wins.csv",
                       "rounds --game slot-hold --rounds 1e5 --seed 1 --events --examples 1 --largest 3"},
          .run = run_rounds};
}

}  // namespace longrun::cli
