#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun {

struct BenchmarkOptions {
  /// Names from `benchmark_generator_names`, or none for all. "pcg32" is always timed, as the baseline of the ratios.
  std::vector<std::string> generators;
  /// The instruction sets for "stream", or none for all that are available.
  std::vector<Isa> isas;
  /// The thread counts, or none for 1, 2, 4... and `usable_cores()`. A count of 0 means `usable_cores()`.
  std::vector<unsigned> threads;
  /// A bounded draw is a whole number below this.
  std::uint32_t range = 6;
  /// The time spent on each rate, from 0.001 to 3,600. A row of the report has two rates.
  double seconds = 0.1;
  /// Once a stop is requested, the benchmark ends with the rates that it has, and `run.complete` is false.
  std::stop_token stop;
};

/// "stream" is the engine's `Stream`. The others are ordinary generators to compare it with.
std::vector<std::string> benchmark_generator_names();

/// Times 32-bit words and bounded draws. The report's `throughput` table has a row for each generator, instruction set
/// and thread count. It is the one section of any report, besides `execution`, that depends on the machine.
/// Throws InputError before it starts if an option cannot be used.
Report benchmark_generators(const BenchmarkOptions& options = {});

}  // namespace longrun
