#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "engine/src/text.hpp"
#include "games/src/narrator.hpp"

namespace longrun::cli {
namespace {

int run_play(const Arguments& arguments) {
  const std::uint64_t seed = read_seed(arguments);
  const std::uint64_t round = arguments.count("--round", 1, max_rounds).value_or(1);
  const std::unique_ptr<Ruleset> rules = read_game(arguments);
  const Output output(arguments, rules->source.files);
  const std::unique_ptr<Narrator> narrator = rules->narrator(arguments.text("--bet").value_or(""));
  const Story story = narrator->tell(*draws_at_round(narrator->game(), seed, round - 1));

  Report report;
  report.game = rules->source.info;
  report.run = {{"seed", std::to_string(seed)}, {"streams", std::int64_t{stream_format}}};
  report.warnings = rules->source.warnings;
  report.narration = fmt::format("Round {}\n{}", with_commas(round), story_text(story));
  add_story(report, round, story);
  return output.deliver(report);
}

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = "Play a round and tell what happens",
          .options = {shared("--game"),
                      shared("--bet"),
                      shared("--seed"),
                      {"--round", "K", "Show round K, from 1, of the run with this seed"},
                      shared("--format"),
                      shared("--output")},
          .examples = {"play --game slot", "play --game slot-lines --seed 42 --round 1000000"},
          .run = run_play};
}

}  // namespace longrun::cli
