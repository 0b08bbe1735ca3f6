#include "longrun/games/tune.hpp"

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "options.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

// With counts, the game file need have no reels, so it is checked only once they are laid out.
GameDefinition game_as_written(const Arguments& arguments) {
  const std::filesystem::path path = arguments.text("--game");
  if (std::error_code ignored; !arguments.has("--counts") || !std::filesystem::is_regular_file(path, ignored)) {
    return read_game(arguments);
  }
  return GameDefinition::parse(LabelledText::load(path, read_encoding(arguments, path)).text, path.string(),
                               path.parent_path());
}

int run_tune(const Arguments& arguments) {
  TuneRequest request{
      .game = game_as_written(arguments),
      .bet = arguments.text("--bet"),
      .targets = arguments.required("--target", "rtp=96%"),
      .budget = arguments.count("--budget", 1, TuneRequest::budget_limit).value_or(TuneRequest().budget),
      .seed = read_seed(arguments),
      .save = arguments.required("--save", "tuned.toml").front(),
      .threads = read_threads(arguments),
      .vary = arguments.all("--vary")};
  std::vector<std::filesystem::path> inputs{arguments.text("--game")};
  const auto load = [&](const std::string& path) {
    return LabelledText::load(inputs.emplace_back(path), read_encoding(arguments, path));
  };
  for (const std::string& path : arguments.all("--constraints")) {
    request.constraints.push_back(load(path));
  }
  for (const std::string& line : arguments.all("--constraint")) {
    request.constraints.push_back({.label = "--constraint", .text = line});
  }
  if (arguments.has("--counts")) {
    request.counts = load(arguments.text("--counts"));
  }
  std::ranges::copy(game_to_tune(request).rules()->source.files, std::back_inserter(inputs));
  request.inputs = inputs;
  inputs.push_back(*request.save);
  const Output output(arguments, inputs);
  return output.deliver([&] {
    ProgressBar bar;
    request.stop = stop_on_signal();
    request.on_progress = [&](const std::string& line) { bar.show_line(line); };
    request.on_forecast = [&](double seconds) { bar.announce(seconds); };
    return tune_slot(request).report;
  }());
}

}  // namespace

Command tune_command() {
  return {.name = "tune",
          .summary = "Change a slot's strips, costs, weights or pays until its figures meet targets",
          .options = grouped(
              {shared("--game"),
               {"--target", "METRIC=VALUE", "Such as rtp=96%,94%, buy.rtp=97% or feature_odds=130+-1; may be repeated",
                true},
               {"--save", "FILE", "The game file to write"},
               {"--bet", "NAME", "The bet to tune, or 'all' to give every bet the target return"},
               {"--vary", "WHAT", "Any of strips (the default), cost, weights, pays and params.NAME", true},
               shared("--seed"),
               shared("--set"),
               shared("--output")},
              {{"The strips",
                {{"--constraint", "RULE", "Such as 'count WILD 1..3 on 2,3' or 'length 60..90'; may be repeated", true},
                 {"--constraints", "FILE", "A file with a constraint on each line", true},
                 {"--counts", "FILE", "Start from this CSV of each symbol's count on each reel", false, {"--set"}}}},
               {"The search", {{"--budget", "N", "The most passes of the search; by default 40"}, shared("--threads")}},
               {"Files and formats", {shared("--encoding"), shared("--format")}}}),
          .examples = {"tune --game slot-lines --target rtp=94% --target hit_frequency=36% --save tuned.toml",
                       "tune --game slot-anywhere --bet all --vary strips,cost --target rtp=94% --save tuned.toml"},
          .run = run_tune};
}

}  // namespace longrun::cli
