#include "longrun/analysis/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/assessment.hpp"
#include "analysis/stats/claims.hpp"
#include "analysis/stats/convergence.hpp"
#include "analysis/stats/precision.hpp"
#include "analysis/stats/run_fields.hpp"
#include "analysis/stats/tally_reader.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

std::vector<Check> claim_checks(const Experiment& experiment) {
  return check_claims(experiment.claims, exact_findings(experiment.model).metrics);
}

void check_options(const Experiment& experiment, const CheckOptions& options) {
  check_levels(options.alpha, options.confidence);
  if (options.against != nullptr && options.against->info.kind != experiment.info.kind) {
    throw InputError(fmt::format("a {0} game cannot be checked against a {1} game; name another {0} game",
                                 experiment.info.kind, options.against->info.kind));
  }
}

Report start_report(const Experiment& experiment, Findings findings) {
  Report report;
  static_cast<Findings&>(report) = std::move(findings);
  report.game = experiment.info;
  report.warnings = experiment.warnings;
  if (!experiment.bet.empty()) {
    report.run.emplace_back("bet", experiment.bet);
  }
  return report;
}

Report report_on_tally(const Experiment& experiment, const Model& expected, const Tally& tally, double alpha,
                       double confidence) {
  const Model& played = experiment.model;
  Report report = start_report(experiment, assess(played, expected, tally, alpha, confidence));
  if (played.reader) {
    played.reader->complete(report, expected, tally, check_level(played, expected, alpha), confidence);
  }
  return report;
}

// A run can test claims that have no exact value only with a reader, whose intervals hold for that.
std::size_t open_claims(const Experiment& experiment) {
  const Model& model = experiment.model;
  return model.reader ? count_open_claims(experiment.claims, exact_findings(model).metrics) : 0;
}

void record_largest_win(Report& report, const LargestWin& largest, const Fraction& unit, const std::string& bet,
                        std::uint64_t seed) {
  const double bets = to_double(to_integer(largest.win) * unit);
  report.run.emplace_back("largest_win", bets);
  report.run.emplace_back("largest_win_round", static_cast<std::int64_t>(largest.round + 1));
  std::vector<OptionValue> options{{"seed", std::to_string(seed)}, {"round", std::to_string(largest.round + 1)}};
  if (!bet.empty()) {
    options.insert(options.begin(), {"bet", bet});
  }
  report.notes.push_back(fmt::format("The largest win was {} bets. To see it, run {} on this game with {}",
                                     show_number(bets), command_words("play"), options_words(options)));
}

void add_return_sources(Report& report, const Model& model) {
  Table table{.key = "return_sources", .columns = {{"name"}, {"rtp"}}};
  for (const auto& [label, share] : model.return_sources) {
    if (!share) {
      return;
    }
    table.rows.push_back({label, as_reported(*share).value});
  }
  if (!table.rows.empty()) {
    report.tables.push_back(std::move(table));
  }
}

}  // namespace

Report simulate(const Experiment& experiment, const RunPlan& plan, const CheckOptions& options) {
  check_options(experiment, options);
  claim_checks(experiment);  // A mistyped claim must not cost a long run.
  return analyse(experiment, plan, run(*experiment.game, plan), options);
}

Report analyse(const Experiment& experiment, const RunPlan& plan, const RunResult& result,
               const CheckOptions& options) {
  check_options(experiment, options);
  const Model& expected = options.against != nullptr ? options.against->model : experiment.model;
  // Claims that are tested against the run share half of alpha, and the other checks the rest.
  const auto claims = static_cast<double>(open_claims(experiment));
  const double alpha = claims > 0 ? options.alpha / 2 : options.alpha;
  Report report = report_on_tally(experiment, expected, result.total, alpha, options.confidence);
  report.title = "Simulation";
  record_run(report, "rounds", plan, result, options);
  if (options.against != nullptr) {
    report.run.emplace_back("against", options.against->info.name);
    report.run.emplace_back("against_digest", options.against->info.digest);
  }
  // An exact return above 100% has been warned of already.
  if (const Metric& rtp = report.metrics.front();
      !experiment.model.measures.front().mean && !rtp.exact && rtp.interval && rtp.interval->low > 1) {
    report.warnings.push_back("the return is about " + show_percent(rtp.observed.value_or(0)) +
                              ", so the house loses money");
  }
  if (experiment.model.win_unit && result.total.largest.win > 0) {
    record_largest_win(report, result.total.largest, *experiment.model.win_unit, experiment.bet, plan.seed);
  }
  report.tables.push_back(
      convergence_table(experiment.model, expected, result, report.metrics.front(), options.confidence));
  add_return_sources(report, expected);
  if (experiment.add_tables) {
    experiment.add_tables(report, result.total, options.confidence);
  }
  // Claims that equal their exact values say nothing of the rounds, so they alone must not make a run pass.
  const bool tests_rounds = claims > 0 || std::ranges::any_of(report.checks, [](const Check& check) {
                              return check.p_value || check.verdict != Verdict::skipped;
                            });
  report.checks.front().is_required = expected.measures.front().mean || options.against != nullptr || !tests_rounds;
  const RunEvidence evidence{.alpha = options.alpha,
                             .findings_at = [&](double whole_alpha) -> Findings {
                               return report_on_tally(experiment, experiment.model, result.total, alpha,
                                                      1 - (whole_alpha / 2 / claims));
                             },
                             .trusts_assumed_ceiling = claims > 0 && experiment.model.reader->trusts_assumed_ceiling()};
  std::ranges::move(
      check_claims(experiment.claims, exact_findings(experiment.model).metrics, claims > 0 ? &evidence : nullptr),
      std::back_inserter(report.checks));
  judge(report, alpha);
  return report;
}

Report exact_report(const Experiment& experiment) {
  Report report = start_report(experiment, exact_findings(experiment.model));
  report.title = "Exact figures";
  report.checks = claim_checks(experiment);
  // JSON has no number for a figure without a limit, so only claims see one.
  std::erase_if(report.metrics, [](const Metric& metric) { return !metric.exact || std::isinf(metric.exact->value); });
  add_return_sources(report, experiment.model);
  report.execution = {{"version", version()}};
  judge(report, 0);
  return report;
}

std::uint64_t rounds_for_precision(const Model& model, double precision, double confidence) {
  const std::optional<Exact>& variance = model.measures.front().variance;
  if (!variance || model.carries()) {
    throw InputError("this game's exact variance is not known, so a precision cannot be turned into rounds; give " +
                     option_words("rounds"));
  }
  return rounds_for_variance(variance->value, precision, confidence);
}

}  // namespace longrun
