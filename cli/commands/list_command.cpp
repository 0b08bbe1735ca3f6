#include "commands/commands.hpp"
#include "longrun/games/catalogue.hpp"
#include "options.hpp"
#include "output.hpp"

namespace longrun::cli {
namespace {

int run_list(const Arguments& arguments) {
  if (!arguments.has("--game") && !arguments.has("--set")) {
    return Output(arguments, {}).deliver(catalogue());
  }
  const std::shared_ptr<const Ruleset> rules = read_game(arguments).rules();
  return Output(arguments, rules->source.files).deliver(catalogue(*rules));
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .summary = "List the built-in games and their bets",
          .options = {{"--game", "NAME|FILE", "List every bet of this game"},
                      shared("--set"),
                      shared("--encoding"),
                      shared("--format"),
                      shared("--output")},
          .examples = {"list", "list --game roulette"},
          .run = run_list};
}

}  // namespace longrun::cli
