#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/measures.hpp"
#include "analysis/stats/run_fields.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"
#include "games/session/rounded_pays.hpp"
#include "games/session/session_findings.hpp"
#include "games/session/session_job.hpp"
#include "games/session/session_tally.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// A later strategy against the first, session by session on the same dice.
class Comparison {
 public:
  Comparison(const Findings& first, const Tally& first_tally, const Findings& own, const Tally& own_tally,
             double confidence)
      : first_(first), first_tally_(first_tally), own_(own), own_tally_(own_tally), confidence_(confidence) {}

  [[nodiscard]] std::vector<Metric> metrics() const {
    return {of_event("ruin_probability", static_cast<std::size_t>(Ending::ruin), session_tally::both_ruin_sum),
            of_event("goal_probability", static_cast<std::size_t>(Ending::goal), session_tally::both_goal_sum),
            of_event("ahead_probability", session_tally::ahead_count, session_tally::both_ahead_sum),
            of_final_bankroll()};
  }

 private:
  [[nodiscard]] Metric estimate(const std::string& name, const Integer& sum, const Integer& square_sum) const {
    const Metric& own = *find_metric(own_, name);
    const Metric& first = *find_metric(first_, name);
    const Measure measure{.name = name + "_difference",
                          .label = own.label.empty() ? "" : own.label + ", less the first's",
                          .style = own.style,
                          .mean = own.exact && first.exact ? std::optional(*own.exact - *first.exact) : std::nullopt};
    return estimate_mean(measure, {.rounds = own_tally_.rounds, .sum = sum, .square_sum = Fraction(square_sum)},
                         confidence_);
  }

  // Only the sessions that ended differently count. Two exact intervals for those cover however rare they are.
  [[nodiscard]] Metric of_event(const std::string& name, std::size_t count, std::size_t both_sum) const {
    const auto both = static_cast<std::uint64_t>(own_tally_.sums[both_sum].low);
    const std::uint64_t only_own = own_tally_.counts[count] - both;
    const std::uint64_t only_first = first_tally_.counts[count] - both;
    Metric metric = estimate(name, Integer(only_own) - only_first, Integer(only_own) + only_first);
    constexpr std::uint64_t enough_for_normal = 1000;
    if (own_tally_.rounds > 0 && only_own + only_first < enough_for_normal) {
      const Interval gained = proportion_interval(only_own, own_tally_.rounds, (1 + confidence_) / 2);
      const Interval lost = proportion_interval(only_first, own_tally_.rounds, (1 + confidence_) / 2);
      metric.interval = {.low = gained.low - lost.high, .high = gained.high - lost.low};
    }
    return metric;
  }

  [[nodiscard]] Metric of_final_bankroll() const {
    const auto own = [&](std::size_t sum) { return to_integer(own_tally_.sums[sum]); };
    const auto first = [&](std::size_t sum) { return to_integer(first_tally_.sums[sum]); };
    constexpr std::size_t sum = session_tally::final_sum;
    return estimate("final_bankroll", own(sum) - first(sum),
                    own(sum + 1) + first(sum + 1) - 2 * own(session_tally::final_times_first_sum));
  }

  const Findings& first_;
  const Tally& first_tally_;
  const Findings& own_;
  const Tally& own_tally_;
  double confidence_;
};

Fields fields_of(const SessionJob& job) {
  const SessionTerms& terms = job.terms();
  std::vector<std::string> names;
  std::vector<std::string> digests;
  for (const Strategy& strategy : job.strategies()) {
    names.push_back(strategy.name);
    digests.push_back(strategy.digest);
  }
  return {
      {"strategy", fmt::format("{}", fmt::join(names, ", "))},
      {"strategy_digest", fmt::format("{}", fmt::join(digests, ", "))},
      {"bet", std::ranges::any_of(job.strategies(), &Strategy::uses_main_bet) ? Cell(job.table().bet_names()[terms.bet])
                                                                              : Cell()},
      {"unit", terms.unit},
      {"bankroll", terms.bankroll},
      {"goal", terms.goal ? Cell(*terms.goal) : Cell()},
      {"max_rounds", terms.max_rounds ? Cell(static_cast<std::int64_t>(*terms.max_rounds)) : Cell()}};
}

// Ways in which the sessions may not be what was meant.
void warn_of_surprises(Report& report, const SessionJob& job, const Strategy& strategy, const Findings& findings) {
  const BettingTable& table = job.table();
  const SessionTerms& terms = job.terms();
  const std::string name = printable(strategy.name);
  if (terms.bet != 0 && !strategy.uses_main_bet) {
    report.warnings.push_back(fmt::format("{} chooses its own bets, so {} does not apply to it", name,
                                          option_words("bet", table.bet_names()[terms.bet])));
  }
  if (find_metric(findings, "total_wagered")->observed == 0.0 &&
      find_metric(findings, "ruin_probability")->observed == 0.0) {
    report.warnings.push_back(fmt::format("{} had no bet settled in any session{}", name,
                                          strategy.uses_main_bet && !table.room(Layout(), terms.bet)
                                              ? "; odds need a strategy that also makes the bet under them"
                                              : ""));
  }
  if (const std::optional<BetId> bet = find_rounded_pay(table, strategy, terms)) {
    report.warnings.push_back(
        fmt::format("at the stakes of {}, the table rounds what {} pays down to a chip, which adds to the house edge; "
                    "choose a {} that is paid in full",
                    name, table.bet_names()[*bet], option_words("unit")));
  }
}

}  // namespace

Report analyse(const SessionJob& job, const RunPlan& plan, const RunResult& result, const CheckOptions& options,
               std::uint64_t max_states, const std::atomic<bool>* stop) {
  check_levels(options.alpha, options.confidence);
  Report report;
  const std::vector<Strategy>& strategies = job.strategies();
  const Tally first_tally = session_tally::slice(result.total, 0);
  for (std::size_t i = 0; i < strategies.size(); ++i) {
    const Tally tally = session_tally::slice(result.total, i);
    const SessionDistribution distribution = solve_session(job.table(), strategies[i], job.terms(), max_states, stop);
    Findings findings = session_findings(tally, distribution, job.terms(),
                                         options.alpha / static_cast<double>(strategies.size()), options.confidence);
    if (i > 0) {
      const std::vector<Metric> differences =
          Comparison(report.parts.front(), first_tally, findings, tally, options.confidence).metrics();
      findings.metrics.insert(findings.metrics.end(), differences.begin(), differences.end());
    }
    if (strategies.size() == 1) {
      static_cast<Findings&>(report) = std::move(findings);
    } else {
      report.parts.push_back({std::move(findings), strategies[i].name});
    }
  }
  for (std::size_t i = 0; i < strategies.size(); ++i) {
    warn_of_surprises(report, job, strategies[i],
                      strategies.size() == 1 ? static_cast<const Findings&>(report) : report.parts[i]);
  }
  report.game = job.game();
  report.run = fields_of(job);
  record_run(report, "sessions", plan, result, options);
  judge(report, options.alpha);
  return report;
}

}  // namespace longrun
