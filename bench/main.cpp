#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <map>

#include "analysis/report/figures.hpp"
#include "bench/cases.hpp"

namespace longrun::bench {
namespace {

// Noise from other work only ever slows a case down, so each keeps the best of its interleaved repetitions.
class RatioReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) {
        double& best = rates_[run.run_name.function_name];
        best = std::max(best, run.counters.at("items_per_second").value);
      }
    }
  }

  void Finalize() override {
    fmt::print("{:<34}{:>12}{:>8}  {:<28}{}\n", "Case", "Millions/s", "Ratio", "Baseline", "Target");
    for (const Case& shown : all_cases()) {
      if (rates_.contains(shown.name)) {
        fmt::print("{:<34}{:>12}{}\n", shown.name, show_fixed(rates_[shown.name] / 1e6, 1), comparison(shown));
      }
    }
  }

 private:
  std::string comparison(const Case& shown) {
    if (!rates_.contains(shown.baseline)) {
      return "";
    }
    const double ratio = rates_[shown.name] / rates_[shown.baseline];
    const std::string target = fmt::format("{:.3g} {}", shown.target, ratio >= shown.target ? "met" : "MISSED");
    return fmt::format("{:>8.3g}  {:<28}{}{}", ratio, shown.baseline, shown.target > 0 ? target : "",
                       shown.remark ? "; " + shown.remark() : "");
  }

  std::map<std::string, double> rates_;
};

}  // namespace
}  // namespace longrun::bench

int main(int argc, char** argv) {
  using namespace longrun::bench;
  std::vector<std::string> defaults{"--benchmark_repetitions=7", "--benchmark_min_time=0.1",
                                    "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> words(argv, argv + argc);
  for (std::string& flag : defaults) {
    words.insert(words.begin() + 1, flag.data());
  }
  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());
  if (benchmark::ReportUnrecognizedArguments(count, words.data())) {
    return 2;
  }
  add_generator_cases();
  add_game_cases();
  add_rules_cases();
  add_script_cases();
  add_session_cases();
  add_command_cases();
  add_long_run_cases();
  add_audit_cases();
  try {
    add_python_cases();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 3;
  }
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
}
