#include "games/session/session_findings.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "engine/support/text.hpp"
#include "games/session/session_means.hpp"
#include "games/session/session_tally.hpp"
#include "games/table/money.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

namespace places = session_tally;

std::optional<Exact> chance_of(const SessionDistribution& distribution, Ending ending) {
  if (ending == Ending::cut) {
    // The solver plays every session to its end, so it knows nothing of one that is merely long.
    return distribution.endless > 0 ? std::optional(Exact::numeric(distribution.endless, distribution.error_bound))
                                    : std::nullopt;
  }
  if (const std::set<Ending>& possible = distribution.reach.endings;
      possible.size() == 1 || !possible.contains(ending)) {
    return Exact(Fraction(possible.count(ending)));
  }
  if (distribution.ruin && (ending == Ending::ruin || ending == Ending::out_of_rounds)) {
    return ending == Ending::ruin ? *distribution.ruin : complement(*distribution.ruin);
  }
  return mean_over_ends(distribution, [&](const SessionEnd& end) { return end.ending == ending ? 1 : 0; });
}

// A session that never ends has no final bankroll.
std::optional<Exact> chance_of_ending_with(const SessionDistribution& distribution, Money least, Money most) {
  const SessionReach& reach = distribution.reach;
  if (reach.most < least || reach.least > most) {
    return Exact(Fraction(0));
  }
  if (reach.least >= least && reach.most <= most) {
    return Exact(Fraction(1));
  }
  return distribution.endless > 0 ? std::nullopt : mean_over_ends(distribution, [&](const SessionEnd& end) {
    return end.bankroll >= least && end.bankroll <= most ? 1 : 0;
  });
}

Metric broke_metric(const Tally& tally, const SessionDistribution& distribution, const SessionTerms& terms,
                    Money least_stake, double confidence) {
  const bool is_ruin = distribution.ruin && distribution.stake == least_stake;
  const Measure measure{.name = "broke_probability",
                        .label = "Broke (cannot cover any bet)",
                        .style = Style::percent,
                        .is_event = true,
                        .mean = is_ruin ? chance_of(distribution, Ending::ruin)
                                        : chance_of_ending_with(distribution, 0, least_stake - 1)};
  const auto count = places::sessions_broke(tally, {.start = terms.bankroll, .least_stake = least_stake});
  if (!count) {
    return exact_metric(measure);
  }
  const Fraction hits = to_integer(*count);
  return estimate_mean(measure, {.rounds = tally.rounds, .sum = hits, .square_sum = hits}, confidence);
}

void explain_intervals(Findings& findings, const SessionMeans& means) {
  const Metric& loss = *find_metric(findings, "loss_per_unit_wagered");
  const std::uint64_t sessions = means.drawdown.sample.rounds;
  if (sessions == 0) {
    findings.notes.emplace_back("Sessions are counted a whole block at a time, and no block was finished.");
    return;
  }
  if (sessions < min_sessions_for_interval) {
    findings.notes.push_back(
        fmt::format("A mean with no exact value needs {} sessions for an interval.", min_sessions_for_interval));
    return;
  }
  if (means.final_bankroll.needs_assumed_range()) {
    findings.notes.emplace_back(
        "The intervals of the means allow for one more session that goes three times as far as any that was played, "
        "or that loses the whole bankroll if a few falls dwarf the rest. A rarer and larger win may be missing from "
        "them.");
  }
  if (loss.observed && !loss.interval) {
    findings.notes.emplace_back(
        "The loss per unit wagered has no interval: rare long sessions leave the mean wager in too much doubt. "
        "More sessions will give one.");
  }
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
    const Measure measure{.name = name, .label = label, .style = Style::percent, .is_event = true, .mean = chance};
    const Sample sample{.rounds = tally_.rounds, .sum = hits, .square_sum = hits};
    findings.metrics.push_back(estimate_mean(measure, sample, confidence_));
    check(measure, sample);
  }

  void add(const SessionMean& mean) {
    findings.metrics.push_back(mean.estimate(confidence_));
    check(mean.measure, mean.sample);
  }

  Findings findings;

 private:
  static constexpr double max_checks = 6;

  void check(const Measure& measure, const Sample& sample) {
    if (!measure.mean) {
      return;
    }
    // The exact values are those of sessions that are never cut, unless only the endless ones can be.
    findings.checks.push_back(
        cut_ == 0 || distribution_.endless > 0
            ? check_mean(measure, sample, level_)
            : Check{.name = measure.name,
                    .method = "none",
                    .detail = "some sessions were cut, and the exact value is for sessions played to their end",
                    .label = measure.label});
  }

  const Tally& tally_;
  const SessionDistribution& distribution_;
  double level_;
  double confidence_;
  std::uint64_t cut_;
};

}  // namespace

std::string ending_name(Ending ending, const SessionTerms& terms) {
  constexpr std::array<const char*, ending_count> names{"Goal", "Ruin", "Quit", "Max rounds", "Cut"};
  if (ending == Ending::out_of_rounds && terms.max_shooters) {
    return terms.max_rounds ? "Max rounds or shooters" : "Max shooters";
  }
  return names.at(static_cast<std::size_t>(ending));
}

Findings session_findings(const Tally& tally, const SessionDistribution& distribution, const BettingTable& table,
                          const SessionTerms& terms, const CheckOptions& options) {
  const auto place = [](Ending ending) { return static_cast<std::size_t>(ending); };
  const double confidence = options.confidence;
  const SessionMeans means(tally, distribution, terms.bankroll, table.money_parts(),
                           table.settles_at_once() ? terms.max_rounds : std::nullopt);
  SessionAssessment assessment(tally, distribution, options.alpha, confidence);
  assessment.add_event("ruin_probability", "Ruin (cannot cover the next bet)", place(Ending::ruin),
                       chance_of(distribution, Ending::ruin));
  assessment.findings.metrics.push_back(broke_metric(tally, distribution, terms, table.limits().min_bet, confidence));
  assessment.add_event("goal_probability", terms.goal ? "Goal" : "", place(Ending::goal),
                       terms.goal ? chance_of(distribution, Ending::goal) : std::nullopt);
  assessment.add_event("ahead_probability", "Ending ahead", places::ahead_count,
                       chance_of_ending_with(distribution, terms.bankroll + 1, std::numeric_limits<Money>::max()));
  for (const SessionMean* mean : {&means.final_bankroll, &means.rounds, &means.drawdown, &means.wagered}) {
    assessment.add(*mean);
  }

  Findings findings = std::move(assessment.findings);
  findings.metrics.push_back(means.loss_per_unit_wagered(confidence));
  for (std::size_t ending = 0; ending < ending_count; ++ending) {
    const std::optional<Exact> chance = chance_of(distribution, static_cast<Ending>(ending));
    if (tally.counts[ending] > 0 || (chance && chance->value > 0)) {
      findings.outcomes.push_back({.name = ending_name(static_cast<Ending>(ending), terms),
                                   .count = tally.counts[ending],
                                   .probability = chance});
    }
  }
  if (tally.rounds > 0) {
    findings.tables = percentile_tables(tally, distribution, table, terms, confidence);
  }
  findings.notes.push_back(distribution.note);
  explain_intervals(findings, means);
  if (const std::uint64_t cut = tally.counts[place(Ending::cut)]; cut > 0) {
    findings.notes.push_back(
        fmt::format("{} did not end, and counted as they stood when cut: after {} rounds, or on holding {}. "
                    "{} ends a session sooner.",
                    counted(cut, "session"), with_commas(session_round_limit),
                    show_money(session_money_limit / table.money_parts()), option_words("max_rounds")));
  }
  return findings;
}

}  // namespace longrun
