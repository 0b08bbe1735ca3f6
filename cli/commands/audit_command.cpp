#include "commands/commands.hpp"
#include "longrun/analysis/user_text.hpp"
#include "longrun/games/audit.hpp"
#include "options.hpp"
#include "output.hpp"

namespace longrun::cli {
namespace {

std::vector<std::pair<std::string, std::string>> read_codes(const Arguments& arguments) {
  std::vector<std::pair<std::string, std::string>> codes;
  for (const std::string& typed : arguments.all("--read")) {
    const std::size_t equals = typed.rfind('=');
    if (equals == std::string::npos || equals == 0) {
      refuse("--read", typed, "write FROM=TO, such as 37=00");
    }
    codes.emplace_back(typed.substr(0, equals), typed.substr(equals + 1));
  }
  return codes;
}

std::optional<bool> read_running_totals(const Arguments& arguments) {
  const bool is_given = arguments.has("--running-totals") || arguments.has("--separate-rows");
  return is_given ? std::optional(arguments.has("--running-totals")) : std::nullopt;
}

PublishedSlot read_published_slot(const Arguments& arguments) {
  const auto figure = [&](const std::string& key, const std::string& example) {
    const std::string typed = arguments.required(key, example).front();
    const std::optional<Fraction> value = user_text::read_number(typed);
    if (!value) {
      refuse(key, typed, "give a number such as " + example);
    }
    return *value;
  };
  return {.rtp = figure("--rtp", "96%"),
          .std_dev = figure("--std-dev", "5.2"),
          .max_win = arguments.amount("--max-win", "a multiple of the stake, such as 5000")};
}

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
                             .encoding = read_encoding(arguments, path),
                             .read_as = read_codes(arguments),
                             .each_column = arguments.has("--each-column"),
                             .running_totals = read_running_totals(arguments),
                             .win_unit = arguments.amount("--win-unit", "an amount such as 0.01")};
  std::vector<std::filesystem::path> inputs{path == "-" ? "/dev/stdin" : path};
  if (arguments.has("--range") || arguments.has("--shuffles") || arguments.has("--draw-order")) {
    const Output output(arguments, inputs);
    return output.deliver(audit_generator({.range = arguments.text("--range"),
                                           .shuffles = arguments.count("--shuffles", 2, 1000),
                                           .draw_order = arguments.text("--draw-order")},
                                          path, options));
  }
  if (arguments.has("--rtp") || arguments.has("--std-dev") || arguments.has("--max-win")) {
    const Output output(arguments, inputs);
    return output.deliver(audit_published_slot(read_published_slot(arguments), path, options));
  }
  const std::shared_ptr<const Ruleset> rules = read_game(arguments).rules();
  inputs.insert(inputs.end(), rules->source.files.begin(), rules->source.files.end());
  const Output output(arguments, inputs);
  Report report = audit_log(*rules, path, options);
  if (arguments.has("--all-outcomes")) {
    report.outcomes_repeat_tables = false;
    for (Part& part : report.parts) {
      part.outcomes_repeat_tables = false;
    }
  }
  return output.deliver(std::move(report));
}

}  // namespace

Command audit_command() {
  return {
      .name = "audit",
      .summary = "Test a log of real spins, throws or slot results, or a generator's output",
      .options = grouped(
          {{"FILE", "FILE", "The log; - is standard input"},
           shared("--game"),
           {"--by", "COLUMN", "Give a verdict for each table, machine or day in this column"},
           {"--bet", "NAME", "A slot's bet that was played, or a wheel's whose return is shown (red)"},
           shared("--set"),
           shared("--output")},
          {{"Logs of spins or throws",
            {{"--column", "COLUMN", "The outcomes' column, by heading or number; give two for a pair of dice", true},
             {"--each-column", "", "Give a verdict for each column of outcomes", false, {"--by"}},
             {"--read", "FROM=TO", "Read one value as another, such as 37=00; may be repeated", true},
             {"--skip-invalid", "", "Count values that the game cannot produce, and go on"}}},
           {"Logs of a slot",
            {{"--stake-column", "COLUMN", "For a slot: the stakes"},
             {"--win-column", "COLUMN", "For a slot: the wins"},
             {"--rounds-column", "COLUMN", "For a slot's totals: how many rounds each row covers"},
             {"--max-stake", "AMOUNT", "For a slot's totals: the most that one round can stake"},
             {"--running-totals", "", "For a slot: the rows are meter readings"},
             {"--separate-rows",
              "",
              "For a slot: each row stands alone, although they rise",
              false,
              {"--running-totals"}},
             {"--win-unit", "AMOUNT", "For a slot: what a win of 1 is worth in the stakes' unit, such as 0.01"}}},
           {"A slot known only by its published figures",
            {{"--rtp", "SHARE", "In place of --game: a slot's published return", false, {"--game", "--set"}},
             {"--std-dev", "N", "With --rtp: the standard deviation of a round, in stakes", false, {"--game"}},
             {"--max-win", "N", "With --rtp: the most that a round can win, in stakes", false, {"--game"}}}},
           {"A generator's output",
            {{"--range",
              "A..B",
              "In place of --game: a generator's values, each from A to B",
              false,
              {"--game", "--set", "--rtp", "--std-dev", "--max-win"}},
             {"--shuffles",
              "N",
              "In place of --game: each line is a shuffle of N cards, or a draw from them",
              false,
              {"--game", "--set", "--rtp", "--std-dev", "--max-win"}},
             {"--draw-order",
              "WORD",
              "With --shuffles: test or ignore the order within a draw, where the file leaves a doubt",
              false,
              {"--game", "--set", "--rtp", "--std-dev", "--max-win"}}}},
           {"Checks and figures", {shared("--alpha"), shared("--confidence")}},
           {"Files and formats",
            {{"--decimal-mark", "MARK", ". or , where the log leaves a doubt"},
             shared("--encoding"),
             shared("--all-outcomes"),
             shared("--format")}}}),
      .examples = {"audit spins.csv --game roulette-european",
                   "audit meters.csv --game slot-lines --by machine --max-stake 5",
                   "audit rounds.csv --rtp 96% --std-dev 5.2", "audit values.txt --range 1..49",
                   "audit decks.txt --shuffles 52"},
      .run = run_audit};
}

}  // namespace longrun::cli
