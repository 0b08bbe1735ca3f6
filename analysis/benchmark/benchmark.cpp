#include "longrun/analysis/benchmark.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "analysis/benchmark/generators.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "engine/run/blocks.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/job.hpp"
#include "longrun/engine/runner.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// Times a generator's kernel on the runner's threads, and keeps its best rate: other work can only slow it down.
class RateMeter final : public Job {
 public:
  RateMeter(std::function<std::unique_ptr<Kernel>()> make, unsigned threads)
      : make_(std::move(make)), threads_(threads) {}

  // Takes one timing of about `seconds`. Returns false, and discards the timing, if it was stopped.
  bool measure(double seconds, const std::stop_token& stop);

  // Items a second, on all threads together.
  [[nodiscard]] std::optional<double> best_rate() const { return best_rate_; }

  [[nodiscard]] TallyShape tally_shape() const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa /*isa*/) const override { return make_(); }
  [[nodiscard]] bool keeps_doublings() const override { return false; }

 private:
  std::function<std::unique_ptr<Kernel>()> make_;
  unsigned threads_;
  std::optional<double> best_rate_;
};

bool RateMeter::measure(double seconds, const std::stop_token& stop) {
  using Seconds = std::chrono::duration<double>;
  // The first timing ends at a deadline. Later ones know how much work fits, so their threads finish together.
  std::uint64_t blocks = max_rounds / block_rounds();
  const auto start = RunClock::now();
  auto deadline = start + std::chrono::duration_cast<RunClock::duration>(Seconds(seconds));
  if (best_rate_) {
    const double blocks_a_thread = std::ceil(*best_rate_ * seconds / static_cast<double>(block_rounds() * threads_));
    blocks = std::min(blocks, static_cast<std::uint64_t>(blocks_a_thread) * threads_);
    deadline = RunClock::time_point::max();
  }
  const Played played = play_blocks(*this, {.rounds = blocks * block_rounds(), .threads = threads_, .stop = stop},
                                    {.end = blocks}, deadline);
  const Seconds taken = RunClock::now() - start;
  if (played.segments.empty() || stop.stop_requested()) {
    return false;
  }
  const auto items = static_cast<double>(played.segments.front().counts[items_made_count]);
  best_rate_ = std::max(best_rate_.value_or(0), items / taken.count());
  return true;
}

TallyShape RateMeter::tally_shape() const {
  TallyShape shape;
  shape.add_counts("items", items_sample_count + 1);
  return shape;
}

constexpr int timings_a_rate = 5;
constexpr int rate_digits = 3;
constexpr double min_rate_seconds = 0.001;
constexpr double max_rate_seconds = 3600;

struct BenchmarkRow {
  std::string generator;
  std::optional<Isa> isa;
  unsigned threads = 0;
  RateMeter words;
  RateMeter draws;
};

void check_benchmark_options(const BenchmarkOptions& options) {
  const std::vector<std::string> names = benchmark_generator_names();
  for (const std::string& name : options.generators) {
    if (std::ranges::find(names, name) == names.end()) {
      throw InputError(unknown_name("generator", name, names));
    }
  }
  for (const Isa isa : options.isas) {
    parse_isa(isa_name(isa));  // This throws for a set that the machine lacks.
  }
  if (std::ranges::any_of(options.threads, [](unsigned threads) { return threads > max_threads; })) {
    throw InputError(fmt::format("{} must be at most {}", option_words("threads"), with_commas(max_threads)));
  }
  if (options.range < 2) {
    throw InputError(option_words("range") + " must be at least 2, such as 6 for a die");
  }
  if (!(options.seconds >= min_rate_seconds && options.seconds <= max_rate_seconds)) {
    throw InputError(fmt::format("{} must be from {} to {}, such as 0.1", option_words("seconds"),
                                 show_number(min_rate_seconds), show_number(max_rate_seconds)));
  }
}

// The counts come out in rising order, each once.
std::vector<unsigned> thread_counts(std::vector<unsigned> counts) {
  const unsigned cores = usable_cores();
  if (counts.empty()) {
    for (unsigned count = 1; count < cores; count *= 2) {
      counts.push_back(count);
    }
    counts.push_back(cores);
  }
  std::ranges::replace(counts, 0U, cores);
  std::ranges::sort(counts);
  counts.erase(std::ranges::unique(counts).begin(), counts.end());
  return counts;
}

template <class Value>
bool is_chosen(const std::vector<Value>& choices, const Value& value) {
  return choices.empty() || std::ranges::find(choices, value) != choices.end();
}

BenchmarkRow benchmark_row(const TimedGenerator& generator, Isa isa, unsigned threads, std::uint32_t range) {
  return {.generator = std::string(generator.name),
          .isa = generator.is_vectorised ? std::optional(isa) : std::nullopt,
          .threads = threads,
          .words = RateMeter([generator, isa] { return generator.words(isa); }, threads),
          .draws = RateMeter([generator, isa, range] { return generator.draws(isa, range); }, threads)};
}

// The rows of each thread count start with its baseline.
std::vector<BenchmarkRow> benchmark_rows(const BenchmarkOptions& options) {
  std::vector<BenchmarkRow> rows;
  for (const unsigned threads : thread_counts(options.threads)) {
    rows.push_back(benchmark_row(timed_generators().front(), Isa::scalar, threads, options.range));
    for (const TimedGenerator& generator : timed_generators().subspan(1)) {
      for (const Isa isa : available_isas()) {
        const bool has_row = generator.is_vectorised ? is_chosen(options.isas, isa) : isa == Isa::scalar;
        if (has_row && is_chosen(options.generators, std::string(generator.name))) {
          rows.push_back(benchmark_row(generator, isa, threads, options.range));
        }
      }
    }
  }
  return rows;
}

// The rows take turns, so that a busy moment cannot spoil all the timings of one. Returns false if it was stopped.
bool measure_rows(std::vector<BenchmarkRow>& rows, const BenchmarkOptions& options) {
  const double seconds = options.seconds / timings_a_rate;
  for (int timing = 0; timing < timings_a_rate; ++timing) {
    for (BenchmarkRow& row : rows) {
      if (!row.words.measure(seconds, options.stop) || !row.draws.measure(seconds, options.stop)) {
        return false;
      }
    }
  }
  return true;
}

void add_rate_cells(std::vector<Cell>& cells, const RateMeter& meter, const RateMeter& baseline) {
  const double rate = meter.best_rate().value_or(0);
  cells.emplace_back(static_cast<std::int64_t>(std::llround(rounded(rate, rate_digits))));
  cells.emplace_back(rounded(rate / baseline.best_rate().value_or(rate), rate_digits));
}

Table throughput_table(const std::vector<BenchmarkRow>& rows, std::uint32_t range) {
  Table table{.key = "throughput",
              .title = fmt::format("32-bit words, and draws below {}", with_commas(range)),
              .columns = {{"name", ""},
                          {"generator", "Generator"},
                          {"isa", "Instructions"},
                          {"threads", "Threads", Style::count},
                          {"words_per_second", "Words a second", Style::count},
                          {"words_ratio", "Ratio", Style::number},
                          {"draws_per_second", "Draws a second", Style::count},
                          {"draws_ratio", "Ratio", Style::number}}};
  for (const BenchmarkRow& row : rows) {
    if (!row.draws.best_rate()) {
      break;
    }
    const std::string isa(row.isa ? isa_name(*row.isa) : "");
    std::vector<Cell> cells{
        fmt::format("{}{}{}, {}", row.generator, row.isa ? " " : "", isa, counted(row.threads, "thread")),
        row.generator, row.isa ? Cell(isa) : Cell(), std::int64_t{row.threads}};
    const BenchmarkRow& baseline = *std::ranges::find(rows, row.threads, &BenchmarkRow::threads);
    add_rate_cells(cells, row.words, baseline.words);
    add_rate_cells(cells, row.draws, baseline.draws);
    table.rows.push_back(std::move(cells));
  }
  return table;
}

}  // namespace

std::vector<std::string> benchmark_generator_names() {
  return mapped<std::string>(timed_generators(), &TimedGenerator::name);
}

Report benchmark_generators(const BenchmarkOptions& options) {
  check_benchmark_options(options);
  const auto start = std::chrono::steady_clock::now();
  std::vector<BenchmarkRow> rows = benchmark_rows(options);
  const bool complete = measure_rows(rows, options);

  Report report;
  report.title = "Generator benchmark";
  report.run = {{"range", std::int64_t{options.range}}, {"seconds_per_rate", options.seconds}, {"complete", complete}};
  report.tables = {throughput_table(rows, options.range)};
  report.notes = {
      fmt::format("A rate is the best of {}{} timings on this machine. A ratio is to pcg32 on as many threads.",
                  complete ? "" : "up to ", timings_a_rate),
      "The stream is pcg32's own output, made in bulk. A 64-bit output counts as two words.",
      "The stream's draws are made in bulk too. The others call std::uniform_int_distribution for each."};
  report.execution = {{"version", version()},
                      {"cores", std::int64_t{usable_cores()}},
                      {"seconds", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()}};
  return report;
}

}  // namespace longrun
