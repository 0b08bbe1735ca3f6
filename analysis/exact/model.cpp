#include "longrun/analysis/model.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "engine/support/lists.hpp"

namespace longrun {
namespace {

const Fraction& exact_probability(const Outcome& outcome) {
  if (!outcome.probability || !outcome.probability->fraction || *outcome.probability->fraction < 0) {
    throw std::invalid_argument("the outcome '" + outcome.name + "' needs a fraction of 0 or more for its probability");
  }
  return *outcome.probability->fraction;
}

Fraction common_step(const Fraction& a, const Fraction& b) {
  return ratio(gcd(a.get_num() * b.get_den(), b.get_num() * a.get_den()), a.get_den() * b.get_den());
}

}  // namespace

Measure solve_measure(Measure measure, const std::vector<Outcome>& outcomes) {
  std::map<Fraction, Fraction> probabilities;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (exact_probability(outcomes[i]) > 0) {
      probabilities[measure.by_outcome.at(i)] += exact_probability(outcomes[i]);
    }
  }
  Fraction mean;
  Fraction mean_square;
  Fraction step;
  measure.distribution = {};
  for (const auto& [value, probability] : probabilities) {
    mean += value * probability;
    mean_square += value * value * probability;
    step = common_step(step, value - probabilities.begin()->first);
    measure.distribution.point_masses.push_back({.value = to_double(value), .probability = to_double(probability)});
  }
  measure.distribution.step = to_double(step);
  measure.mean = Exact(mean);
  measure.variance = Exact(mean_square - mean * mean);
  return measure;
}

Measure return_measure(const Fraction& unit) {
  return {.name = "rtp",
          .label = "Return",
          .style = Style::percent,
          .sum = win_sum,
          .square_sum = win_square_sum,
          .unit = unit};
}

Measure stake_measure(std::size_t sum, const Fraction& unit) {
  return {.name = "mean_stake", .label = "Mean stake", .sum = sum, .square_sum = sum + 1, .unit = unit};
}

Measure hit_measure(const std::vector<Outcome>& outcomes) {
  Measure hits{.name = "hit_frequency", .label = "Hit frequency", .style = Style::percent, .is_event = true};
  hits.by_outcome = mapped<Fraction>(outcomes, [](const Outcome& outcome) { return outcome.hit ? 1 : 0; });
  return hits;
}

Measure win_measure(const std::vector<Outcome>& outcomes) {
  Measure wins{.name = "win_probability", .label = "Win probability", .style = Style::percent, .is_event = true};
  for (const Outcome& outcome : outcomes) {
    wins.by_outcome.emplace_back(outcome.pay > outcome.stake ? 1 : 0);
  }
  return wins;
}

Model make_model(std::vector<Outcome> outcomes) {
  Measure rtp{.name = "rtp", .label = "Return", .style = Style::percent};
  Measure stakes{.name = "mean_stake", .label = "Mean stake"};
  Fraction max_stake = 1;
  Fraction total;
  for (const Outcome& outcome : outcomes) {
    if (!outcome.pay) {
      throw std::invalid_argument("the outcome '" + outcome.name + "' needs a pay");
    }
    rtp.by_outcome.emplace_back(*outcome.pay - outcome.stake + 1);
    stakes.by_outcome.push_back(outcome.stake);
    max_stake = std::max(max_stake, outcome.stake);
    total += exact_probability(outcome);
  }
  if (total != 1) {
    throw std::invalid_argument("the outcomes' probabilities add up to " + total.get_str() + ", not to 1");
  }
  std::vector<Measure> measures{solve_measure(rtp, outcomes), solve_measure(hit_measure(outcomes), outcomes)};
  if (max_stake != 1) {
    measures.push_back(solve_measure(stakes, outcomes));
  }
  return {.outcomes = std::move(outcomes), .measures = std::move(measures), .max_stake = max_stake};
}

}  // namespace longrun
