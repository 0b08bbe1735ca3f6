#include <optional>
#include <utility>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/runs.hpp"
#include "longrun/games/sheet.hpp"
#include "options.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

int run_exact(const Arguments& arguments) {
  const Sweep sweep = read_sweep(arguments);
  const std::shared_ptr<const Ruleset> rules = sweep.variants().front().second.rules();
  const Output output(arguments, rules->source.files);
  SheetRequest request{.exact = {.bet = arguments.text("--bet"),
                                 .claims = read_claims(arguments),
                                 .confidence = read_confidence(arguments),
                                 .max_cycle = arguments.count("--max-cycle", 0, UINT64_MAX),
                                 .threads = read_threads(arguments),
                                 .stop = signal_token(),
                                 .every_win = arguments.has("--every-win"),
                                 .symbol_effects = arguments.has("--symbol-effects"),
                                 .hand = arguments.text("--hand")},
                       .rounds = arguments.count("--rounds", 1, max_rounds),
                       .precision = arguments.share("--precision", "0.1%"),
                       .seed = arguments.count("--seed", 0, UINT64_MAX)};
  for (const char* key : {"--every-win", "--symbol-effects"}) {
    if (arguments.has(key) && rules->source.info.kind != "slot") {
      throw InputError(std::string(key) + " is for slots; leave it out");
    }
  }
  if (arguments.has("--hand") && rules->source.info.kind != "blackjack" && rules->source.info.kind != "video-poker") {
    throw InputError("--hand is for blackjack and video poker; leave it out");
  }
  return output.deliver([&] {
    std::optional<ProgressBar> bar;
    std::uint64_t listed = UINT64_MAX;
    request.on_progress = request.exact.on_progress = [&](std::uint64_t done, std::uint64_t total) {
      stop_on_signal();  // Only enumerations and runs heed a stop, so until one starts a signal may end the program.
      if (done < std::exchange(listed, done)) {
        bar.emplace();  // Each enumeration and each run has its own.
      }
      bar->show(done, total);
    };
    // Every value of a sweep is played on one seed.
    if (request.rounds || request.precision) {
      request.seed = request.seed.value_or(random_seed());
    }
    return sweep.report([&](const GameDefinition& game) {
      request.game = game;
      return make_sheet(request);
    });
  }());
}

}  // namespace

Command exact_command() {
  return {.name = "exact",
          .summary = "Work out a game's exact figures from its rules",
          .options = grouped(
              {shared("--game"), shared("--bet"), shared("--set"), shared("--claim"), shared("--output")},
              {{"Further figures",
                {{"--every-win", "", "Give a slot's whole distribution of wins"},
                 {"--symbol-effects", "", "Show what one more of each symbol on each reel does to the return"},
                 {"--hand", "CARDS", "Value each play of a hand, as in '10 6 v 10' or 'As Ks 10s Jd 2c'"},
                 shared("--confidence")}},
               {"Large games",
                {{"--precision", "P", "Simulate what has no exact value, until each return is known to ±P"},
                 {"--rounds", "N", "Or simulate it in this many rounds of each bet"},
                 shared("--seed"),
                 {"--max-cycle", "N", "Enumerate up to N windows of a slot, by default 1e8, or N paths of a script"},
                 shared("--threads")}},
               {"Files and formats", {shared("--encoding"), shared("--format")}}}),
          .examples = {"exact --game slot", "exact --game craps --bet dont-pass --claim house_edge=1.36%",
                       "exact --game slot-clusters --precision 0.1% --seed 1 --output par.xlsx"},
          .run = run_exact};
}

}  // namespace longrun::cli
