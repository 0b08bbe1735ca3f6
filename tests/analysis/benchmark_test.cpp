#include "longrun/analysis/benchmark.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "analysis/benchmark/generators.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/runner.hpp"
#include "tests/support/catch.hpp"

namespace longrun {

TEST_CASE("A benchmark has a row for each choice, with its ratios to pcg32 on as many threads", "[benchmark]") {
  const Report report = benchmark_generators(
      {.generators = {"stream", "pcg64"}, .isas = {Isa::scalar}, .threads = {2, 1, 2}, .range = 38, .seconds = 0.001});
  REQUIRE(html::names_of(report, "throughput") ==
          std::vector<std::string>{"pcg32, 1 thread", "pcg64, 1 thread", "stream scalar, 1 thread", "pcg32, 2 threads",
                                   "pcg64, 2 threads", "stream scalar, 2 threads"});
  for (const std::string item : {"words", "draws"}) {
    const std::vector<double> rates = html::numbers_of(report, "throughput", item + "_per_second");
    const std::vector<double> ratios = html::numbers_of(report, "throughput", item + "_ratio");
    for (std::size_t row = 0; row < rates.size(); ++row) {
      CHECK(rates[row] > 0);
      CHECK(ratios[row] == Approx(rates[row] / rates[row - (row % 3)]).epsilon(0.02));
    }
  }
  CHECK(find_field(report.run, "complete") == Cell(true));
  CHECK_THAT(to_text(report), ContainsSubstring("draws below 38"));
  CHECK_THAT(to_csv(report), ContainsSubstring("\"stream scalar, 2 threads\",draws_per_second,"));
  CHECK_THAT(to_html(report), ContainsSubstring("Billions a second"));
}

TEST_CASE("A benchmark counts only the draws that are accepted", "[benchmark]") {
  // A range of 129 rejects 127 of the 256 bytes. Counting tries would give whole buffers.
  const TimedGenerator& stream = timed_generators().back();
  std::vector<std::uint32_t> words(2048);
  Stream({.seed = 3}).fill(words);
  const auto accepted =
      std::ranges::count_if(std::as_bytes(std::span(words)), [](std::byte byte) { return byte < std::byte{129}; });
  for (const Isa isa : available_isas()) {
    Tally tally{.counts = {0, 0}};
    stream.draws(isa, 129)->play({.seed = 3}, 1, tally);
    CHECK(tally.counts[items_made_count] == static_cast<std::uint64_t>(accepted));
  }
}

TEST_CASE("A stopped benchmark says so, and reports no rate that it did not time", "[benchmark]") {
  std::stop_source stop;
  stop.request_stop();
  const Report report = benchmark_generators({.seconds = 3600, .stop = stop.get_token()});
  CHECK(find_field(report.run, "complete") == Cell(false));
  CHECK(report.tables.at(0).rows.empty());
  CHECK_THAT(to_text(report), ContainsSubstring("Generator benchmark (INCOMPLETE"));
}

TEST_CASE("A benchmark refuses options that it cannot use", "[benchmark]") {
  CHECK_THROWS_WITH(benchmark_generators({.generators = {"pcg23"}}), ContainsSubstring("pcg32"));
  CHECK_THROWS_AS(benchmark_generators({.isas = {Isa::avx2, Isa::neon}}), InputError);
  CHECK_THROWS_AS(benchmark_generators({.threads = {max_threads + 1}}), InputError);
  CHECK_THROWS_AS(benchmark_generators({.range = 1}), InputError);
  for (const double seconds : {0.0, -1.0, 1e9, std::numeric_limits<double>::quiet_NaN()}) {
    CHECK_THROWS_AS(benchmark_generators({.seconds = seconds}), InputError);
  }
}

}  // namespace longrun
