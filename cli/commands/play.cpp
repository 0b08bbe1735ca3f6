#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cstdio>

#include "cli/commands/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "engine/support/text.hpp"
#include "engine/support/text_file.hpp"
#include "games/play/round_series.hpp"
#include "games/play/script.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {
namespace {

bool prints_text(const Arguments& arguments) { return arguments.text("--format").value_or("text") == "text"; }
bool writes_data(const Arguments& arguments) { return !prints_text(arguments) || arguments.has("--output"); }

void refuse_together(const Arguments& arguments, const char* option, std::initializer_list<const char*> others) {
  for (const char* other : others) {
    if (arguments.has(option) && arguments.has(other)) {
      throw InputError(fmt::format("{} does not go with {}; keep one", other, option));
    }
  }
}

// Nothing at the end of the input or on a signal, which ends `poll` where it would not end `read`.
std::optional<std::string> read_typed_line(const std::atomic<bool>& stop) {
  std::string line;
  while (!stop) {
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
    if (line.size() <= 2 * max_command_bytes) {
      line += byte;
    }
  }
  return std::nullopt;
}

void play_typed_commands(Console& console, const ConsoleOptions& options) {
  options.say(console.greeting() + " Type help, rules or quit.\n");
  for (std::uint64_t line = 1;; ++line) {
    if (isatty(STDIN_FILENO) != 0) {
      options.say("> ");
    }
    const std::optional<std::string> typed = read_typed_line(*options.stop);
    if (!typed || !console.carry_out_typed(*typed, line)) {
      return;
    }
  }
}

int play_commands(const Arguments& arguments, const Ruleset& rules, std::uint64_t seed) {
  const std::optional<std::string> path = arguments.text("--script");
  std::vector<std::filesystem::path> inputs = rules.source.files;
  if (path) {
    inputs.emplace_back(*path);
  }
  const Output output(arguments, inputs);
  ConsoleOptions options{.seed = seed, .quiet = arguments.has("--quiet"), .keeps_ledger = writes_data(arguments)};
  if (const std::optional<std::uint64_t> bankroll = arguments.count("--bankroll", 0, max_money)) {
    options.bankroll = static_cast<Money>(*bankroll);
  }
  if (prints_text(arguments)) {
    options.say = print;
  } else if (!path) {
    options.say = [](std::string_view text) { fmt::print(stderr, "{}", text); };
  }
  // Signals are caught only once the script is in, so that one still ends a wait for standard input.
  std::optional<Script> script;
  if (path) {
    const std::string label = *path == "-" ? "standard input" : *path;
    script.emplace(*path == "-" ? bytes_of(stdin, label) : open_file(*path), label, Console(rules, options));
  }
  options.stop = &stop_on_signal();
  Console console(rules, options);
  if (script) {
    script->play(console);
  } else {
    play_typed_commands(console, options);
  }
  if (prints_text(arguments)) {
    print("\n");
  }
  return output.deliver(console.report());
}

int play_rounds(const Arguments& arguments, const Ruleset& rules, std::uint64_t seed) {
  const std::uint64_t first = arguments.count("--round", 1, max_rounds).value_or(1);
  const std::uint64_t rounds = arguments.count("--rounds", 1, max_rounds).value_or(1);
  const bool quiet = arguments.has("--quiet");
  const bool lists = !quiet && writes_data(arguments);
  if (lists && rounds > max_listed_rounds) {
    throw InputError(
        fmt::format("a report lists at most {} rounds; play fewer, or add --quiet", with_commas(max_listed_rounds)));
  }
  const Output output(arguments, rules.source.files);
  const std::string bet = arguments.text("--bet").value_or("");
  const std::unique_ptr<Narrator> narrator = rules.narrator(bet);
  Report report;
  report.game = rules.source.info;
  report.run = {{"seed", std::to_string(seed)}, {"streams", std::int64_t{stream_format}}};
  report.warnings = rules.source.warnings;
  const auto round_text = [](std::uint64_t round, const RoundTrace& trace) {
    return fmt::format("Round {}\n{}", with_commas(round), trace_text(trace));
  };
  if (!arguments.has("--rounds") && !quiet) {
    const RoundTrace trace = RoundSeries(*narrator, seed, first).next();
    report.narration = round_text(first, trace);
    add_trace(report, first, trace);
    return output.deliver(report);
  }

  const Experiment experiment = rules.experiment(bet);
  const std::atomic<bool>& stop = stop_on_signal();
  const auto listen = [&](std::uint64_t round, const RoundTrace& trace) {
    if (!quiet && prints_text(arguments)) {
      print(round_text(round, trace) + '\n');
    }
    if (lists) {
      add_trace(report, round, trace);
    }
  };
  const RoundTotals totals = quiet && first == 1
                                 ? play_untold(experiment, {.rounds = rounds, .seed = seed}, {.stop = &stop})
                                 : RoundSeries(*narrator, seed, first).play(rounds, listen, &stop);
  report.run.insert(report.run.end(), {{"rounds", static_cast<std::int64_t>(totals.games)},
                                       {"bet", experiment.bet.empty() ? Cell() : Cell(experiment.bet)},
                                       {"complete", totals.games == rounds}});
  add_totals(report, totals, experiment.model);
  return output.deliver(report);
}

int run_play(const Arguments& arguments) {
  refuse_together(arguments, "--script", {"--interactive", "--rounds", "--round", "--bet"});
  refuse_together(arguments, "--interactive", {"--rounds", "--round", "--bet"});
  const bool takes_commands = arguments.has("--script") || arguments.has("--interactive");
  if (!takes_commands && arguments.has("--bankroll")) {
    throw InputError("--bankroll is the money for table commands; add -i or --script FILE");
  }
  const std::uint64_t seed = read_seed(arguments);
  const std::unique_ptr<Ruleset> rules = read_game(arguments);
  return takes_commands ? play_commands(arguments, *rules, seed) : play_rounds(arguments, *rules, seed);
}

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = "Play rounds and tell what happens, or sit at a table",
          .options = {shared("--game"),
                      shared("--bet"),
                      {"--rounds", "N", "Play N rounds, and end with the totals"},
                      {"--round", "K", "Start at round K, from 1, of the run with this seed"},
                      {"-i,--interactive", "", "Type table commands; 'help' lists them"},
                      {"--script", "FILE", "Read table commands from a file, or - for standard input"},
                      {"--bankroll", "N", "Starting money for table commands; by default 1,000 stakes"},
                      {"--quiet", "", "Leave out the narration"},
                      shared("--seed"),
                      shared("--format"),
                      shared("--output")},
          .examples = {"play --game slot", "play --game slot-lines --seed 42 --round 1000000",
                       "play --game roulette --rounds 1000 --quiet", "play --game craps -i --bankroll 500"},
          .run = run_play};
}

}  // namespace longrun::cli
