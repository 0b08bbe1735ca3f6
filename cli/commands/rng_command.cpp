#include "commands/commands.hpp"
#include "longrun/analysis/user_text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/raw_streams.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

// "37" is 0 to 36, as a game draws it.
void read_range(const Arguments& arguments, DrawRequest& request) {
  const std::string typed = arguments.required("--range", "1..6").front();
  const std::size_t dots = typed.find("..");
  const bool has_ends = dots != std::string::npos;
  const std::optional<std::uint64_t> low = has_ends ? user_text::read_count(typed.substr(0, dots)) : 0;
  const std::optional<std::uint64_t> last = user_text::read_count(typed.substr(has_ends ? dots + 2 : 0));
  if (!low || !last || (!has_ends && last == 0)) {
    refuse("--range", typed, "write LOW..HIGH, such as 1..6, or a count of values from 0, such as 37");
  }
  request.low = *low;
  request.high = *last - (has_ends ? 0 : 1);
}

int run_rng(const Arguments& arguments) {
  const std::uint64_t seed = read_seed(arguments);
  const std::uint64_t interleave = arguments.count("--interleave", 1, RawStreamRequest::interleave_limit).value_or(1);
  const Isa isa = read_isa(arguments);
  if (arguments.has("--draws") || arguments.has("--range")) {
    static_cast<void>(arguments.required("--draws", "1e6"));
    DrawRequest request{.seed = seed,
                        .draws = arguments.count("--draws", 0, UINT64_MAX).value_or(0),
                        .interleave = interleave,
                        .isa = isa};
    read_range(arguments, request);
    name_unasked_seed(arguments, seed);
    write_draws(request, print);
    return exit_ok;
  }
  static_cast<void>(arguments.required("--bytes", "1G"));
  const std::uint64_t bytes = arguments.count("--bytes", 0, UINT64_MAX).value_or(0);
  if (output_is_terminal()) {
    throw InputError("rng writes raw bytes, which would garble a terminal; send them to a file or a pipe");
  }
  name_unasked_seed(arguments, seed);
  write_raw_streams({.seed = seed, .bytes = bytes, .interleave = interleave, .isa = isa}, print);
  return exit_ok;
}

}  // namespace

Command rng_command() {
  return {.name = "rng",
          .summary = "Write the random streams, raw or scaled to a range, for outside tests",
          .options =
              grouped({{"--bytes", "N", "How many bytes to write, such as 1e9 or 1G"},
                       {"--range",
                        "LOW..HIGH",
                        "Write whole numbers in this range, one a line; 37 means 0..36",
                        false,
                        {"--bytes"}},
                       {"--draws", "N", "With --range: how many to write", false, {"--bytes"}},
                       shared("--seed")},
                      {{"Other options",
                        {{"--interleave", "K", "Take a 32-bit word in turn from the streams of K blocks; by default 1"},
                         shared("--isa")}}}),
          .examples = {"rng --bytes 1M --seed 1 > stream.bin", "rng --bytes 1T --interleave 64 | RNG_test stdin32",
                       "rng --range 1..6 --draws 1e6 --seed 1 > dice.txt"},
          .run = run_rng};
}

}  // namespace longrun::cli
