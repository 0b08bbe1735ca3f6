#include "longrun/games/compare.hpp"

#include "commands/commands.hpp"
#include "options.hpp"
#include "output.hpp"

namespace longrun::cli {
namespace {

int run_compare(const Arguments& arguments) {
  CompareRequest request{.bet = arguments.text("--bet"),
                         .rounds = arguments.count("--rounds", 1, max_rounds).value_or(CompareRequest().rounds),
                         .seed = read_seed(arguments),
                         .threads = read_threads(arguments)};
  std::vector<std::filesystem::path> inputs;
  for (const std::string& name : arguments.required("GAME", "first.toml second.toml")) {
    request.games.emplace_back(name, load_definition(arguments, name));
    std::ranges::copy(request.games.back().second.rules()->source.files, std::back_inserter(inputs));
  }
  const Output output(arguments, inputs);
  return output.deliver(compare_games(request));
}

}  // namespace

Command compare_command() {
  return {
      .name = "compare",
      .summary = "Put games side by side, with what differs in their rules",
      .options = grouped(
          {{"GAME", "GAME...", "Two or more built-in games or game files", true}, shared("--bet"), shared("--output")},
          {{"Games with no exact return",
            {{"--rounds", "N", "The rounds of a game that has no exact return; by default 1e7"},
             shared("--seed"),
             shared("--threads")}},
           {"Files and formats", {shared("--encoding"), shared("--format")}}}),
      .examples = {"compare roulette roulette-european", "compare slot-lines tuned-94.toml tuned-92.toml"},
      .run = run_compare};
}

}  // namespace longrun::cli
