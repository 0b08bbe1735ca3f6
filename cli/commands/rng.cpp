#include "commands/commands.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/raw_streams.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

int run_rng(const Arguments& arguments) {
  static_cast<void>(arguments.required("--bytes", "1G"));
  const RawStreamRequest request{
      .seed = read_seed(arguments),
      .bytes = arguments.count("--bytes", 0, UINT64_MAX).value_or(0),
      .interleave = arguments.count("--interleave", 1, RawStreamRequest::interleave_limit).value_or(1),
      .isa = read_isa(arguments)};
  if (output_is_terminal()) {
    throw InputError("rng writes raw bytes, which would garble a terminal; send them to a file or a pipe");
  }
  if (!arguments.has("--seed")) {
    complain("seed " + std::to_string(request.seed));
  }
  write_raw_streams(request, print);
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
