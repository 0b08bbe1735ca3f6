#include "cli/commands/commands.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"
#include "engine/random/interleaved_streams.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {
namespace {

int run_rng(const Arguments& arguments) {
  const std::optional<std::uint64_t> bytes = arguments.count("--bytes", 0, UINT64_MAX);
  if (!bytes) {
    throw InputError("--bytes is missing; add it, as in --bytes 1G");
  }
  const std::uint64_t seed = read_seed(arguments);
  InterleavedStreams streams(seed, arguments.count("--interleave", 1, InterleavedStreams::max_streams).value_or(1),
                             read_isa(arguments));
  if (output_is_terminal()) {
    throw InputError("rng writes raw bytes, which would garble a terminal; send them to a file or a pipe");
  }
  if (!arguments.has("--seed")) {
    complain("seed " + std::to_string(seed));
  }
  for (std::uint64_t left = *bytes; left > 0;) {
    const std::string_view chunk = streams.next().substr(0, left);
    print(chunk);
    left -= chunk.size();
  }
  return exit_ok;
}

}  // namespace

Command rng_command() {
  return {.name = "rng",
          .summary = "Write the raw random streams, for outside test batteries",
          .options = {{"--bytes", "N", "How many bytes to write, such as 1e9 or 1G"},
                      {"--interleave", "K", "Take a 32-bit word in turn from the streams of K blocks; by default 1"},
                      shared("--seed"),
                      shared("--isa")},
          .examples = {"rng --bytes 1M --seed 1 > stream.bin", "rng --bytes 1T --interleave 64 | RNG_test stdin32"},
          .run = run_rng};
}

}  // namespace longrun::cli
