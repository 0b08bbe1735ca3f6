#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cstdio>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/play.hpp"
#include "options.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

// There is no line at the end of the input or after a signal, which ends `poll` where it would not end `read`.
std::optional<std::string> read_typed_line() {
  std::string line;
  while (caught_signal() == 0) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    if (poll(&input, 1, 500) <= 0) {
      continue;
    }
    char byte = 0;
    if (read(STDIN_FILENO, &byte, 1) != 1) {
      return line.empty() ? std::nullopt : std::optional(line);
    }
    if (byte == '\n') {
      return line;
    }
    if (line.size() <= 2 * Console::max_line_bytes) {
      line += byte;
    }
  }
  return std::nullopt;
}

void play_typed_commands(Console& console, const ConsoleOptions& options) {
  options.say(console.greeting() + " Type help, rules or quit.\n");
  for (bool goes_on = true; goes_on;) {
    if (isatty(STDIN_FILENO) != 0) {
      options.say("> ");
    }
    const std::optional<std::string> typed = read_typed_line();
    goes_on = typed && console.enter(*typed);
  }
}

Report play_commands(const Arguments& arguments, const Ruleset& rules, Output& output) {
  ConsoleOptions options{.seed = read_seed(arguments),
                         .bankroll = arguments.count("--bankroll", 0, ConsoleOptions::bankroll_limit),
                         .quiet = arguments.has("--quiet"),
                         .keeps_ledger = output.writes_data(),
                         .bet = arguments.text("--bet")};
  std::optional<CommandScript> script;
  if (arguments.has("--script")) {
    script = CommandScript::load(arguments.text("--script"), read_encoding(arguments, arguments.text("--script")));
  }
  if (output.prints_text()) {
    options.say = print;
  } else if (!script) {
    options.say = [](std::string_view text) { fmt::print(stderr, "{}", text); };
  }
  // Signals are caught only once the script is in, so that one still ends a wait for standard input.
  options.stop = stop_on_signal();
  Console console(rules, options);
  if (script) {
    console.play(*script);
  } else {
    play_typed_commands(console, options);
  }
  if (output.prints_text()) {
    print("\n");
  }
  return console.report();
}

Report play_seeded_rounds(const Arguments& arguments, const Ruleset& rules, Output& output) {
  if (arguments.has("--bankroll")) {
    throw InputError(
        "--bankroll is the money for table commands or a session; add -i, --script FILE or --strategy NAME");
  }
  PlayRequest request{.seed = read_seed(arguments),
                      .bet = arguments.text("--bet"),
                      .round = arguments.count("--round", 1, max_rounds).value_or(1),
                      .rounds = arguments.count("--rounds", 1, max_rounds),
                      .quiet = arguments.has("--quiet"),
                      .lists_rounds = output.writes_data(),
                      .write_csv = output.csv_stream()};
  if (output.prints_text()) {
    request.on_round = [](std::uint64_t round, const RoundTrace& trace) { print(round_text(round, trace) + '\n'); };
  }
  return play_rounds(rules, request, signal_token(), [](std::uint64_t) { stop_on_signal(); });
}

int play_one_session(const Arguments& arguments) {
  std::vector<std::filesystem::path> inputs;
  const SessionRequest request = read_session(arguments, inputs);
  const Output output(arguments, inputs);
  solve_with_progress(arguments, *request.game.rules());
  SessionReplay replay{.seed = read_seed(arguments),
                       .session = arguments.count("--session", 1, max_rounds).value_or(1),
                       .lists_rounds = output.writes_data() && !arguments.has("--quiet"),
                       .stop = stop_on_signal()};
  if (output.prints_text() && !arguments.has("--quiet")) {
    replay.say = print;
  }
  return output.deliver(replay_session(request, replay));
}

int run_play(const Arguments& arguments) {
  if (arguments.has("--strategy") || arguments.has("--session")) {
    return play_one_session(arguments);
  }
  for (const std::string key : {"--param", "--unit", "--goal", "--max-rounds", "--max-shooters"}) {
    if (arguments.has(key)) {
      throw InputError(key + " is a term of a session; add --strategy NAME or --session K");
    }
  }
  const std::shared_ptr<const Ruleset> rules = read_game(arguments).rules();
  std::vector<std::filesystem::path> inputs = rules->source.files;
  if (arguments.has("--script")) {
    inputs.emplace_back(arguments.text("--script"));
  }
  Output output(arguments, inputs);
  solve_with_progress(arguments, *rules);
  const bool takes_commands = arguments.has("--script") || arguments.has("--interactive");
  return output.deliver((takes_commands ? play_commands : play_seeded_rounds)(arguments, *rules, output));
}

}  // namespace

Command play_command() {
  return {
      .name = "play",
      .summary = "Play rounds and tell what happens, or sit at a table",
      .options = grouped(
          {shared("--game"),
           shared("--bet"),
           {"--rounds", "N", "Play N rounds, and end with the totals"},
           shared("--round"),
           shared("--seed"),
           {"--quiet", "", "Leave out the narration"},
           shared("--set"),
           shared("--output")},
          {{"At a table",
            {{"-i,--interactive", "", "Type table commands; 'help' lists them", false, {"--rounds", "--round"}},
             {"--script",
              "FILE",
              "Read table commands from a file, or - for standard input",
              false,
              {"--interactive", "--rounds", "--round"}},
             {"--bankroll", "N", "Starting money; by default 1,000 stakes for commands, and 100 units for a session"}}},
           {"One session of a strategy",
            {{"--strategy",
              "NAME|FILE",
              "Tell one session of this strategy, decision by decision",
              false,
              {"--script", "--interactive", "--rounds", "--round"}},
             {"--session",
              "K",
              "Tell session K, from 1, of the run of sessions with this seed",
              false,
              {"--script", "--interactive", "--rounds", "--round"}},
             shared("--param"),
             shared("--unit"),
             shared("--goal"),
             shared("--max-rounds"),
             shared("--max-shooters")}},
           {"Files and formats", {shared("--encoding"), shared("--format")}}}),
      .examples = {"play --game slot", "play --game slot-lines --seed 42 --round 1000000",
                   "play --game roulette --rounds 1000 --quiet", "play --game craps -i --bankroll 500",
                   "play --game roulette --strategy martingale --max-rounds 10 --seed 1 --session 7"},
      .run = run_play};
}

}  // namespace longrun::cli
