#include <optional>
#include <utility>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/export.hpp"
#include "options.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

int run_export(const Arguments& arguments) {
  const std::shared_ptr<const Ruleset> rules = read_game(arguments).rules();
  if (arguments.text("--to").empty()) {
    throw InputError("name a new folder for the files, as in --to upload");
  }
  const Output output(arguments, rules->source.files);
  ExportRequest request{.to = arguments.text("--to"),
                        .books = arguments.count("--books", ExportRequest::least_books, ExportRequest::most_books)
                                     .value_or(ExportRequest().books),
                        .seed = read_seed(arguments),
                        .rounds = arguments.count("--rounds", 1, max_rounds),
                        .threads = read_threads(arguments),
                        .stop = stop_on_signal()};
  return output.deliver([&] {
    std::optional<ProgressBar> bar;
    std::pair<std::uint64_t, std::uint64_t> last;
    request.on_progress = [&](std::uint64_t done, std::uint64_t total) {
      if (done < last.first || total != last.second) {
        bar.emplace();
      }
      last = {done, total};
      bar->show(done, total);
    };
    return export_books(*rules, request);
  }());
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write a slot's books and lookup tables, to upload to a game server",
          .options = grouped(
              {shared("--game"),
               {"--to", "FOLDER", "The folder to make, which must be new or empty"},
               {"--books", "N", "How many rounds to write for each bet; by default 100,000"},
               shared("--seed"),
               shared("--set"),
               shared("--output")},
              {{"Other options",
                {{"--rounds", "N", "Simulate N rounds for figures that are not exact; by default 2e8 spins' worth"},
                 shared("--threads"),
                 shared("--encoding"),
                 shared("--format")}}}),
          .examples = {"export --game slot-stepper --books 1e4 --seed 1 --to upload"},
          .run = run_export};
}

}  // namespace longrun::cli
