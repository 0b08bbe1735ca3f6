#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "longrun/analysis/benchmark.hpp"
#include "options.hpp"
#include "output.hpp"

namespace longrun::cli {
namespace {

int run_bench(const Arguments& arguments) {
  BenchmarkOptions options{.generators = arguments.all("--generator")};
  for (const std::string& name : arguments.all("--isa")) {
    options.isas.push_back(parse_isa(name));
  }
  for (const std::string& typed : arguments.all("--threads")) {
    const Arguments one{.values = {{"--threads", {typed}}}};
    options.threads.push_back(static_cast<unsigned>(one.count("--threads", 1, max_threads).value_or(0)));
  }
  options.range = static_cast<std::uint32_t>(arguments.count("--range", 2, UINT32_MAX).value_or(options.range));
  options.seconds = to_double(arguments.amount("--seconds", "a time such as 0.1").value_or(options.seconds));
  const Output output(arguments, {});
  options.stop = stop_on_signal();
  return output.deliver(benchmark_generators(options));
}

}  // namespace

Command bench_command() {
  const std::string generators = fmt::format("{}", fmt::join(benchmark_generator_names(), ", "));
  return {.name = "bench",
          .summary = "Measure how fast the random generators are on this machine",
          .options = {{"--generator", "NAME", generators + "; by default all; may be repeated", true},
                      {"--isa", "NAME", "An instruction set for the stream; by default all; may be repeated", true},
                      {"--threads", "N", "By default 1, 2, 4... and all the cores; may be repeated", true},
                      {"--range", "N", "A bounded draw is a whole number below this; by default 6"},
                      {"--seconds", "S", "The time spent on each rate; by default 0.1"},
                      shared("--format"),
                      shared("--output")},
          .examples = {"bench", "bench --generator stream --threads 1 --range 37 --output speed.html"},
          .run = run_bench};
}

}  // namespace longrun::cli
