#include "analysis/stats/run_fields.hpp"

#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {

void check_levels(double alpha, double confidence) {
  if (!(alpha >= min_alpha && alpha < 1)) {
    throw InputError(option_words("alpha") + " must be at least 1e-12 and below 1, such as 0.001");
  }
  check_confidence(confidence);
}

void check_confidence(double confidence) {
  if (!(confidence > 0 && confidence <= 1 - min_alpha)) {
    throw InputError(option_words("confidence") + " must be between 0 and 1, such as 0.95 or 95%");
  }
}

void record_run(Report& report, const std::string& count_key, const RunPlan& plan, const RunResult& result,
                const CheckOptions& options) {
  const Fields fields{{count_key, static_cast<std::int64_t>(result.total.rounds)},
                      {"seed", std::to_string(plan.seed)},
                      {"streams", std::int64_t{stream_format}},
                      {"alpha", options.alpha},
                      {"confidence", options.confidence},
                      {"complete", result.complete}};
  report.run.insert(report.run.begin(), fields.begin(), fields.end());
  if (!result.complete) {
    report.run.emplace_back(count_key + "_requested", static_cast<std::int64_t>(plan.rounds));
  }
  report.execution = {{"version", version()},
                      {"threads", std::int64_t{result.threads}},
                      {"isa", std::string(isa_name(plan.isa))},
                      {"seconds", result.seconds}};
}

}  // namespace longrun
