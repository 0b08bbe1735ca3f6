#include "commands/commands.hpp"
#include "options.hpp"
#include "output.hpp"

namespace longrun::cli {
namespace {

int run_exact(const Arguments& arguments) {
  const std::shared_ptr<const Ruleset> rules = read_game(arguments).rules();
  const Output output(arguments, rules->source.files);
  return output.deliver(rules->exact(
      {.bet = arguments.text("--bet"), .claims = read_claims(arguments), .confidence = read_confidence(arguments)}));
}

}  // namespace

Command exact_command() {
  return {.name = "exact",
          .summary = "Work out a game's exact figures from its rules",
          .options = {shared("--game"), shared("--bet"), shared("--claim"), shared("--confidence"),
                      shared("--encoding"), shared("--format"), shared("--output")},
          .examples = {"exact --game slot", "exact --game craps --bet dont-pass --claim house_edge=1.36%"},
          .run = run_exact};
}

}  // namespace longrun::cli
