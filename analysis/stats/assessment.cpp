#include "analysis/stats/assessment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/stats/goodness_of_fit.hpp"
#include "analysis/stats/tally_reader.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

Metric house_edge_of(const Metric& rtp) {
  Metric edge{
      .name = "house_edge", .label = "House edge", .style = Style::percent, .standard_error = rtp.standard_error};
  if (rtp.observed) {
    edge.observed = 1 - *rtp.observed;
  }
  if (rtp.interval) {
    edge.interval = {.low = 1 - rtp.interval->high, .high = 1 - rtp.interval->low};
    edge.assumed_end = rtp.assumed_end == IntervalEnd::high ? IntervalEnd::low : IntervalEnd::none;
  }
  if (rtp.exact) {
    edge.exact = complement(*rtp.exact);
  }
  return edge;
}

// This is the loss for each unit of all stakes. The two means share the risk of its interval, so that holds however
// they are related. The stake's error matters far less, so it gets the smaller share.
void add_element_of_risk(std::vector<Metric>& metrics, const Model& model,
                         const std::function<Metric(const Measure&, double)>& estimate, double confidence) {
  const auto stakes = std::ranges::find(model.measures, "mean_stake", &Measure::name);
  if (stakes == model.measures.end()) {
    return;
  }
  const Metric edge = house_edge_of(estimate(model.measures.front(), 1 - (0.9 * (1 - confidence))));
  const Metric stake = estimate(*stakes, 1 - (0.1 * (1 - confidence)));
  Metric risk{
      .name = "element_of_risk", .label = "Element of risk", .style = Style::percent, .assumed_end = edge.assumed_end};
  if (edge.exact && stake.exact) {
    // No round stakes less than 1, which bounds the error of the inverse.
    risk.exact =
        *edge.exact * (stake.exact->fraction ? Exact(1 / *stake.exact->fraction)
                                             : Exact::numeric(1 / stake.exact->value, stake.exact->error_bound));
  }
  if (edge.observed && stake.observed) {
    risk.observed = *edge.observed / *stake.observed;
  }
  if (edge.interval && stake.interval) {
    const double least = std::max(1.0, stake.interval->low);
    risk.interval = {.low = std::min(edge.interval->low / least, edge.interval->low / stake.interval->high),
                     .high = std::max(edge.interval->high / least, edge.interval->high / stake.interval->high)};
  }
  metrics.insert(std::ranges::find(metrics, "house_edge", &Metric::name) + 1, risk);
}

OutcomeRow row_of(const Outcome& outcome, const Model& model) {
  return {.name = outcome.name,
          .pay = outcome.pay,
          .stake = outcome.pay && model.has_extra_stakes() ? std::optional(outcome.stake) : std::nullopt};
}

std::string pay_and_stake(const Outcome& outcome) {
  return outcome.pay.value_or(0).get_str() + (outcome.stake == 1 ? "" : " for " + outcome.stake.get_str());
}

// The measure is read from the played game's tally, and has the exact values of the expected one.
Measure expected_measure(Measure measure, const Model& expected) {
  const auto other = std::ranges::find(expected.measures, measure.name, &Measure::name);
  const Measure& source = other == expected.measures.end() ? Measure{} : *other;
  measure.mean = source.mean;
  measure.variance = source.variance;
  measure.distribution = source.distribution;
  measure.variance_bound = source.variance_bound;
  measure.long_run_variance = source.long_run_variance;
  return measure;
}

bool has_pays(const Model& model) {
  return std::ranges::all_of(model.outcomes, [](const Outcome& outcome) { return outcome.pay.has_value(); });
}

// Outcomes are matched by name where the models name them alike, or else by pay. There are no cells if neither will do.
std::vector<FitCell> matched_cells(const Model& played, const Model& expected, const Tally& tally) {
  const bool by_name = played.outcome_scheme == expected.outcome_scheme;
  if (!by_name && !(has_pays(played) && has_pays(expected))) {
    return {};
  }
  std::vector<FitCell> cells;
  std::map<std::string, std::size_t> places;
  const auto cell_of = [&](const Outcome& outcome) -> FitCell& {
    const std::string name = by_name ? outcome.name : "a pay of " + pay_and_stake(outcome);
    const auto [place, is_new] = places.try_emplace(name, cells.size());
    return is_new ? cells.emplace_back(FitCell{.name = name}) : cells[place->second];
  };
  for (const Outcome& outcome : expected.outcomes) {
    if (!outcome.probability) {
      return {};
    }
    cell_of(outcome).probability += outcome.probability->value + outcome.probability->error_bound;
  }
  for (std::size_t i = 0; i < played.outcomes.size(); ++i) {
    cell_of(played.outcomes[i]).count += tally.counts.at(i);
  }
  return cells;
}

bool has_unequal_chances(const Model& model) {
  const auto chance_of = [](const Outcome& outcome) { return outcome.probability ? outcome.probability->value : 0; };
  return std::ranges::adjacent_find(model.outcomes, std::not_equal_to(), chance_of) != model.outcomes.end();
}

Check check_outcomes(const Model& played, const Model& expected, const Tally& tally, double level) {
  const std::vector<FitCell> cells = matched_cells(played, expected, tally);
  if (cells.empty()) {
    return {.name = "outcomes", .method = "none", .detail = "there are no exact chances for these outcomes"};
  }
  if (played.carries()) {
    return {.name = "outcomes", .method = "none", .detail = "its test needs rounds that are independent"};
  }
  if (!played.outcomes_are_bins) {
    return check_fit("outcomes", pool_rare_cells(cells), level, "outcome");
  }
  Check check = check_fit("uniformity", cells, level, "bin");
  if (has_unequal_chances(expected)) {
    check.detail = fmt::format("against {} weights, not equal chances: {}",
                               &played == &expected ? "the wheel's own" : "the other wheel's", check.detail);
  }
  return check;
}

// A pay that the other game never makes is proof of a difference, however few rounds show it.
Check check_pays(const Model& played, const Model& expected, const Tally& tally) {
  Check check{.name = "pays",
              .method = "exact comparison",
              .verdict = Verdict::pass,
              .detail = "every pay seen is one that the other game makes",
              .question = "Can the other game make each pay that was seen?"};
  std::set<std::string> payable;
  for (const Outcome& outcome : expected.outcomes) {
    payable.insert(pay_and_stake(outcome));
  }
  for (std::size_t i = 0; i < played.outcomes.size(); ++i) {
    if (const Outcome& outcome = played.outcomes[i];
        tally.counts.at(i) > 0 && !payable.contains(pay_and_stake(outcome))) {
      check.verdict = Verdict::fail;
      check.detail =
          fmt::format("{} paid {}, which the other game never does", in_quotes(outcome.name), pay_and_stake(outcome));
    }
  }
  return check;
}

std::vector<OutcomeRow> outcome_rows(const Model& played, const Model& expected, const Tally& tally) {
  std::vector<OutcomeRow> rows;
  for (std::size_t i = 0; i < played.outcomes.size(); ++i) {
    const Outcome& outcome = played.outcomes[i];
    OutcomeRow& row = rows.emplace_back(row_of(outcome, played));
    row.count = tally.counts.at(i);
    if (&played == &expected) {
      row.probability = outcome.probability;
    } else if (played.outcome_scheme == expected.outcome_scheme) {
      const auto other = std::ranges::find(expected.outcomes, outcome.name, &Outcome::name);
      row.probability = other == expected.outcomes.end() ? Exact(0) : other->probability;
    }
  }
  return rows;
}

std::string dependence_note(const Measure& rtp, const Sample& sample) {
  const std::optional<double> effect = design_effect(rtp, sample);
  return "This game carries a state, so its rounds depend on each other. " +
         (effect ? fmt::format("The intervals and checks allow for that: the return's error is {:.2f} times that of "
                               "independent rounds.",
                               std::sqrt(*effect))
                 : fmt::format("An interval needs {} cycles of that state; play more rounds.", min_cycles));
}

}  // namespace

double check_level(const Model& played, const Model& expected, double alpha) {
  if (!played.reader) {
    return alpha / static_cast<double>(played.measures.size() + 1);
  }
  // Most of such a game's measures may have no exact value, and its reader adds a check or two.
  const auto known =
      std::ranges::count_if(expected.measures, [](const Measure& measure) { return measure.mean.has_value(); });
  return alpha / static_cast<double>(known + 2);
}

Findings assess(const Model& played, const Model& expected, const Tally& tally, double alpha, double confidence) {
  const double level = check_level(played, expected, alpha);
  Findings findings{.outcomes = outcome_rows(played, expected, tally), .notes = expected.notes};
  std::optional<Metric> deviation;
  for (const Measure& own : played.measures) {
    const Measure measure = expected_measure(own, expected);
    const Sample sample = sample_of(played, measure, tally);
    findings.metrics.push_back(estimate_mean(measure, sample, confidence));
    findings.checks.push_back(check_mean(measure, sample, level));
    if (measure.name == "rtp") {
      findings.metrics.push_back(house_edge_of(findings.metrics.back()));
      deviation = estimate_deviation(measure, sample, confidence);
      if (sample.dependence) {
        findings.notes.push_back(dependence_note(measure, sample));
      }
    }
  }
  if (deviation) {
    findings.metrics.push_back(*deviation);
  }
  const auto estimate = [&](const Measure& own, double at) {
    const Measure measure = expected_measure(own, expected);
    return estimate_mean(measure, sample_of(played, measure, tally), at);
  };
  add_element_of_risk(findings.metrics, played, estimate, confidence);
  findings.checks.push_back(check_outcomes(played, expected, tally, level));
  if (&played != &expected && tally.rounds > 0 && has_pays(played) && has_pays(expected)) {
    findings.checks.push_back(check_pays(played, expected, tally));
  }
  return findings;
}

Findings exact_findings(const Model& model) {
  Findings findings{.notes = model.notes};
  for (const Measure& measure : model.measures) {
    findings.metrics.push_back(exact_metric(measure));
    if (measure.name == "rtp") {
      findings.metrics.push_back(house_edge_of(findings.metrics.back()));
    }
  }
  add_element_of_risk(findings.metrics, model, [](const Measure& measure, double) { return exact_metric(measure); }, 0);
  findings.metrics.push_back(estimate_deviation(model.measures.front(), {}, 0));
  findings.metrics.insert(findings.metrics.end(), model.figures.begin(), model.figures.end());
  for (const Outcome& outcome : model.outcomes) {
    if (outcome.probability) {
      findings.outcomes.emplace_back(row_of(outcome, model)).probability = outcome.probability;
    }
  }
  return findings;
}

}  // namespace longrun
