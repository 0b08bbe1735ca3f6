#include "options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include "interrupt.hpp"
#include "longrun/analysis/user_text.hpp"
#include "longrun/games/settings.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

std::optional<RunShard> read_shard(const Arguments& arguments) {
  if (!arguments.has("--shard")) {
    return std::nullopt;
  }
  const std::string typed = arguments.text("--shard");
  const std::size_t slash = std::min(typed.find('/'), typed.size());
  const std::uint64_t number = user_text::read_count(typed.substr(0, slash)).value_or(0);
  const std::uint64_t count = user_text::read_count(typed.substr(std::min(slash + 1, typed.size()))).value_or(0);
  if (number < 1 || number > count || count > RunShard::count_limit) {
    refuse("--shard", typed,
           fmt::format("write I/N, such as 1/8, with I from 1 to N and N at most {}",
                       fmt::group_digits(RunShard::count_limit)));
  }
  return RunShard{.number = number, .count = count};
}

StrategyParameter read_parameter(const std::string& typed) {
  const std::size_t equals = typed.find('=');
  StrategyParameter parameter{.name = typed.substr(0, equals)};
  for (std::size_t mark = equals; mark != std::string::npos;) {
    const std::size_t next = typed.find(',', mark + 1);
    parameter.values.push_back(typed.substr(mark + 1, next - mark - 1));
    mark = next;
  }
  if (parameter.name.empty() || parameter.values.empty() || std::ranges::count(parameter.values, "") > 0) {
    refuse("--param", typed, "write NAME=VALUE, such as steps=4, or steps=3,4,5 to compare values");
  }
  if (std::ranges::count(parameter.values, "000") > 0) {
    refuse("--param", typed, "commas part the values to compare, so write a thousand as 1000");
  }
  return parameter;
}

}  // namespace

Option shared(const std::string& name) {
  static const std::vector<Option> options{
      {"--game", "NAME|FILE", "A built-in game (see 'simulate list') or a game file"},
      {"--set", "KEY=VALUE", "Change a key of the game, such as max_bet=500; may be repeated", true},
      {"--bet", "NAME", "The bet; by default pass in craps, red in roulette and base in a slot"},
      {"--param", "NAME=VALUE", "Set a strategy's parameter; a list, such as steps=3,4,5, compares its values", true},
      {"--unit", "N", "The base stake; by default the least that the game takes"},
      {"--goal", "N", "The money at which to stop"},
      {"--max-rounds", "N", "The most rounds, spins or rolls before open bets are played out"},
      {"--max-shooters", "N", "At craps, the most seven-outs before open bets are played out"},
      {"--round", "K", "Start at round K, from 1, of the run with this seed"},
      {"--seed", "N", "0 to 2^64-1; by default from the system"},
      {"--threads", "N", "By default, the cores that this process may use"},
      {"--isa", "NAME", "scalar, sse4, avx2, avx512 or neon; by default the best"},
      {"--alpha", "A", "The chance that a correct game fails; by default 0.001"},
      {"--confidence", "C", "The level of the intervals; by default 95%"},
      {"--claim", "METRIC=VALUE", "A figure to check, such as rtp=89%, rtp=8/9 or 'rtp>=85%'; may be repeated", true},
      {"--checkpoint", "FILE", "Save the run to this file as it goes, and resume from it"},
      {"--checkpoint-every", "S", "The seconds between saves; by default 5"},
      {"--shard", "I/N", "Play part I of N, for 'simulate merge'; needs --seed and --checkpoint"},
      {"--encoding", "[FILE=]NAME", "Such as windows-1251, for every file read or for one; by default detected", true},
      {"--all-outcomes", "", "List every outcome in a text report, such as each bin of a wheel"},
      {"--format", "FORMAT", "text, json, csv or html, for standard output; by default text"},
      {"--output", "FILE", "Also write a .txt, .json, .csv, .html or .xlsx report; may be repeated", true},
  };
  const auto found = std::ranges::find(options, name, &Option::names);
  if (found == options.end()) {
    throw std::logic_error(name + " is not a shared option");
  }
  return *found;
}

std::string read_encoding(const Arguments& arguments, const std::filesystem::path& path) {
  std::vector<std::string> for_all;
  std::vector<std::string> for_file;
  const std::filesystem::path without_range = path.string().substr(0, path.string().rfind('#'));
  for (const std::string& typed : arguments.all("--encoding")) {
    const std::size_t equals = typed.rfind('=');
    const std::filesystem::path file = typed.substr(0, equals);
    std::error_code ignored;
    if (equals == std::string::npos) {
      for_all.push_back(typed);
    } else if (file != "-" && !std::filesystem::exists(file, ignored)) {
      refuse("--encoding", typed, "there is no such file; give its path from this folder");
    } else if (file == path || std::filesystem::equivalent(file, path, ignored) ||
               std::filesystem::equivalent(file, without_range, ignored)) {
      for_file.push_back(typed.substr(equals + 1));
    }
  }
  const std::vector<std::string>& names = for_file.empty() ? for_all : for_file;
  if (names.size() > 1) {
    refuse("--encoding", names.back(), path.string() + " has another already; keep one, or write FILE=NAME");
  }
  return names.empty() ? "" : names.front();
}

GameDefinition load_definition(const Arguments& arguments, const std::string& name) {
  return GameDefinition::load(
      name, [arguments](const std::filesystem::path& path) { return read_encoding(arguments, path); });
}

GameDefinition read_game(const Arguments& arguments, const std::string& key) {
  const GameDefinition game = load_definition(arguments, arguments.required(key, "slot").front());
  return key == "--game" ? with_settings(game, arguments.all("--set")) : game;
}

Sweep read_sweep(const Arguments& arguments) {
  return {load_definition(arguments, arguments.required("--game", "slot").front()), arguments.all("--set")};
}

std::uint64_t read_seed(const Arguments& arguments) {
  return arguments.count("--seed", 0, UINT64_MAX).value_or(random_seed());
}

void name_unasked_seed(const Arguments& arguments, std::uint64_t seed) {
  if (!arguments.has("--seed")) {
    complain("seed " + std::to_string(seed));
  }
}

unsigned read_threads(const Arguments& arguments) {
  return static_cast<unsigned>(arguments.count("--threads", 1, max_threads).value_or(0));
}

Isa read_isa(const Arguments& arguments) {
  return arguments.has("--isa") ? parse_isa(arguments.text("--isa")) : best_isa();
}

double read_alpha(const Arguments& arguments) {
  return arguments.share("--alpha", "0.001").value_or(CheckOptions().alpha);
}

double read_confidence(const Arguments& arguments) {
  return arguments.share("--confidence", "0.95 or 95%").value_or(CheckOptions().confidence);
}

std::vector<Claim> read_claims(const Arguments& arguments) {
  std::vector<Claim> claims;
  std::ranges::transform(arguments.all("--claim"), std::back_inserter(claims), parse_claim);
  return claims;
}

SessionRequest read_session(const Arguments& arguments, std::vector<std::filesystem::path>& inputs) {
  SessionRequest request{.game = read_game(arguments),
                         .bet = arguments.text("--bet"),
                         .unit = arguments.count("--unit", 1, SessionRequest::amount_limit),
                         .bankroll = arguments.count("--bankroll", 1, SessionRequest::amount_limit),
                         .goal = arguments.count("--goal", 1, SessionRequest::amount_limit),
                         .max_rounds = arguments.count("--max-rounds", 1, SessionRequest::max_rounds_limit),
                         .max_shooters = arguments.count("--max-shooters", 1, SessionRequest::max_rounds_limit)};
  std::ranges::copy(request.game.rules()->source.files, std::back_inserter(inputs));
  for (const std::string& name : arguments.all("--strategy")) {
    request.strategies.push_back(StrategyScript::load(name, read_encoding(arguments, name)));
    inputs.emplace_back(name);
  }
  std::ranges::transform(arguments.all("--param"), std::back_inserter(request.parameters), read_parameter);
  return request;
}

void solve_with_progress(const Arguments& arguments, const Ruleset& rules) {
  if (const std::string bet = arguments.text("--bet"); rules.has_choices(bet)) {
    ProgressBar bar;
    bar.explain_wait("Solving the best play, before the first round");
    rules.solve_ahead(bet, read_threads(arguments), std::bind_front(&ProgressBar::show_solving, &bar));
  }
}

int deliver_run(const Arguments& arguments, std::vector<std::filesystem::path> inputs, Cluster* cluster,
                const std::function<Report(const RunOptions&)>& play, bool counts_each) {
  RunOptions options{.seed = arguments.count("--seed", 0, UINT64_MAX),
                     .threads = read_threads(arguments),
                     .isa = read_isa(arguments),
                     .shard = read_shard(arguments),
                     .cluster = cluster,
                     .stop = signal_token(),
                     .on_warning = complain};
  if (arguments.has("--checkpoint")) {
    options.checkpoint = inputs.emplace_back(arguments.text("--checkpoint"));
  }
  if (const std::optional<Fraction> seconds = arguments.amount("--checkpoint-every", "seconds, such as 5")) {
    options.checkpoint_every = to_double(*seconds);
  }
  const Output output(arguments, inputs);
  return output.deliver([&] {
    ProgressBar bar(counts_each);
    bar.explain_wait("Working out the exact figures, before the first round");
    options.on_progress = [&](std::uint64_t done, std::uint64_t total) {
      stop_on_signal();  // Until play starts there is nothing to report, so a signal may end the program.
      bar.show(done, total);
    };
    options.on_solving = std::bind_front(&ProgressBar::show_solving, &bar);
    return play(options);
  }());
}

}  // namespace longrun::cli
