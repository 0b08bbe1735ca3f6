#include "games/session/session_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/measures.hpp"
#include "engine/support/text.hpp"
#include "games/session/session_percentiles.hpp"
#include "games/session/session_tally.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

namespace places = session_tally;

constexpr std::array<const char*, ending_count> ending_names{"Goal", "Ruin", "Quit", "Max rounds", "Cut"};

// The mean of `value(end)` over the ends.
template <class Value>
std::optional<Exact> mean_over_ends(const SessionDistribution& distribution, Value value) {
  if (!distribution.is_solved()) {
    return std::nullopt;
  }
  Exact total = Fraction(0);
  double largest = 0;
  for (const SessionEnd& end : distribution.ends) {
    if (const Exact term = Fraction(value(end)); term.value != 0) {
      total = total + (end.probability * term);
      largest = std::max(largest, std::abs(term.value));
    }
  }
  // Stepping a chain drops its least likely states, so an end that was never found is not impossible.
  return distribution.error_bound > 0 ? total + Exact::numeric(0, distribution.error_bound * std::max(largest, 1.0))
                                      : total;
}

std::optional<Exact> chance_of(const SessionDistribution& distribution, Ending ending) {
  if (ending == Ending::cut && distribution.endless > 0) {
    return Exact::numeric(distribution.endless, distribution.error_bound);
  }
  return mean_over_ends(distribution, [&](const SessionEnd& end) { return end.ending == ending ? 1 : 0; });
}

Measure final_bankroll_measure(const SessionDistribution& distribution) {
  Measure measure{.name = "final_bankroll",
                  .label = "Final bankroll",
                  .sum = places::final_sum,
                  .square_sum = places::final_sum + 1};
  measure.mean = distribution.endless > 0
                     ? std::nullopt
                     : mean_over_ends(distribution, [](const SessionEnd& end) { return end.bankroll; });
  if (!measure.mean) {
    return measure;
  }
  std::map<Money, double> chances;
  Money step = 0;
  double variance = 0;
  for (const SessionEnd& end : distribution.ends) {
    chances[end.bankroll] += end.probability.value;
    step = std::gcd(step, end.bankroll - distribution.ends.front().bankroll);
    variance += end.probability.value * std::pow(static_cast<double>(end.bankroll) - measure.mean->value, 2);
  }
  measure.variance = Exact::numeric(variance);
  measure.law.step = static_cast<double>(step);
  for (const auto& [bankroll, chance] : chances) {
    measure.law.atoms.push_back({.value = static_cast<double>(bankroll), .probability = chance});
  }
  return measure;
}

Measure total_measure(const char* name, const char* label, std::size_t sum, const std::optional<ChainTotal>& total) {
  Measure measure{.name = name, .label = label, .sum = sum, .square_sum = sum + 1};
  if (total) {
    const double variance = std::max(0.0, total->mean_square - (total->mean.value * total->mean.value));
    measure.mean = total->mean;
    measure.variance = Exact::numeric(variance);
    // The margin covers the solver's error in the mean square.
    measure.variance_bound = variance + (1e-5 * total->mean_square) + 1e-12;
  }
  return measure;
}

// A ratio of two means, with its error by the delta method.
Metric loss_per_unit_wagered(const Tally& tally, const Measure& final_bankroll, const Measure& wagered, Money start,
                             double confidence) {
  Metric metric{.name = "loss_per_unit_wagered", .label = "Loss per unit wagered", .style = Style::percent};
  if (final_bankroll.mean && wagered.mean && wagered.mean->value > 2 * wagered.mean->error_bound) {
    const Exact& stakes = *wagered.mean;
    const Exact inverse =
        stakes.fraction ? Exact(1 / *stakes.fraction)
                        : Exact::numeric(1 / stakes.value, 2 * stakes.error_bound / (stakes.value * stakes.value));
    metric.exact = (Exact(Fraction(start)) - *final_bankroll.mean) * inverse;
  }
  const auto sum = [&](std::size_t place) { return to_integer(tally.sums[place]); };
  const Integer sessions = to_integer(tally.rounds);
  const Integer stakes = sum(places::wagered_sum);
  if (stakes == 0) {
    return metric;
  }
  const Fraction share = ratio(sessions * start - sum(places::final_sum), stakes);
  metric.observed = to_double(share);
  if (tally.rounds > 1) {
    const Integer loss_squares =
        sessions * start * start - 2 * start * sum(places::final_sum) + sum(places::final_sum + 1);
    const Integer loss_times_stakes = start * stakes - sum(places::final_times_wagered_sum);
    const Fraction residual_squares =
        loss_squares - 2 * share * loss_times_stakes + share * share * sum(places::wagered_sum + 1);
    const double error = std::sqrt(to_double(residual_squares * sessions / (sessions - 1))) / stakes.get_d();
    const double half = confidence_z(confidence) * error;
    metric.standard_error = error;
    metric.interval = {.low = to_double(share) - half, .high = to_double(share) + half};
  }
  return metric;
}

class SessionAssessment {
 public:
  SessionAssessment(const Tally& tally, const SessionDistribution& distribution, double alpha, double confidence)
      : tally_(tally),
        distribution_(distribution),
        level_(alpha / max_checks),
        confidence_(confidence),
        cut_(tally.counts[static_cast<std::size_t>(Ending::cut)]) {}

  void add_event(const char* name, const char* label, std::size_t count, const std::optional<Exact>& chance) {
    const Fraction hits = to_integer(tally_.counts[count]);
    add({.name = name, .label = label, .style = Style::percent, .is_event = true, .mean = chance},
        {.rounds = tally_.rounds, .sum = hits, .square_sum = hits});
  }

  void add(const Measure& measure) { add(measure, sample_of(measure, tally_)); }

  Findings findings;

 private:
  static constexpr double max_checks = 6;

  void add(const Measure& measure, const Sample& sample) {
    findings.metrics.push_back(estimate_mean(measure, sample, confidence_));
    if (!measure.mean) {
      return;
    }
    // The exact values are those of sessions that are never cut, unless only the endless ones can be.
    findings.checks.push_back(
        cut_ == 0 || distribution_.endless > 0
            ? check_mean(measure, sample, level_)
            : Check{.name = measure.name,
                    .method = "none",
                    .detail = "some sessions were cut, and the exact value is for sessions played to their end"});
  }

  const Tally& tally_;
  const SessionDistribution& distribution_;
  double level_;
  double confidence_;
  std::uint64_t cut_;
};

}  // namespace

Findings session_findings(const Tally& tally, const SessionDistribution& distribution, const SessionTerms& terms,
                          double alpha, double confidence) {
  const auto place = [](Ending ending) { return static_cast<std::size_t>(ending); };
  const Measure final_bankroll = final_bankroll_measure(distribution);
  const Measure wagered = total_measure("total_wagered", "Total wagered", places::wagered_sum, distribution.wagered);
  SessionAssessment assessment(tally, distribution, alpha, confidence);
  assessment.add_event("ruin_probability", "Ruin", place(Ending::ruin), chance_of(distribution, Ending::ruin));
  assessment.add_event("goal_probability", terms.goal ? "Goal" : "", place(Ending::goal),
                       terms.goal ? chance_of(distribution, Ending::goal) : std::nullopt);
  assessment.add_event(
      "ahead_probability", "Ending ahead", places::ahead_count,
      distribution.endless > 0 ? std::nullopt : mean_over_ends(distribution, [&](const SessionEnd& end) {
        return end.bankroll > terms.bankroll ? 1 : 0;
      }));
  assessment.add(final_bankroll);
  assessment.add(total_measure("rounds_played", "Rounds played", places::rounds_sum, distribution.rounds));
  assessment.add(total_measure("drawdown", "Drawdown", places::drawdown_sum, std::nullopt));
  assessment.add(wagered);

  Findings findings = std::move(assessment.findings);
  findings.metrics.push_back(loss_per_unit_wagered(tally, final_bankroll, wagered, terms.bankroll, confidence));
  for (std::size_t ending = 0; ending < ending_count; ++ending) {
    const std::optional<Exact> chance = chance_of(distribution, static_cast<Ending>(ending));
    if (tally.counts[ending] > 0 || (chance && chance->value > 0)) {
      findings.outcomes.push_back(
          {.name = ending_names.at(ending), .count = tally.counts[ending], .probability = chance});
    }
  }
  if (tally.rounds > 0) {
    findings.tables = percentile_tables(tally, final_bankroll.law, terms.bankroll, confidence);
  }
  findings.notes.push_back(distribution.note);
  if (const std::uint64_t cut = tally.counts[place(Ending::cut)]; cut > 0) {
    findings.notes.push_back(
        fmt::format("{} did not end, and counted as they stood when cut: after {} rounds, or on holding {}. "
                    "{} ends a session sooner.",
                    counted(cut, "session"), with_commas(session_round_limit), with_commas(session_money_limit),
                    option_words("max_rounds")));
  }
  return findings;
}

}  // namespace longrun
