#include "longrun/analysis/model.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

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

Model outline_model(std::vector<Outcome> outcomes) {
  Measure rtp{.name = "rtp", .label = "Return", .style = Style::percent};
  Measure hits{.name = "hit_frequency", .label = "Hit frequency", .style = Style::percent, .is_event = true};
  Measure stakes{.name = "mean_stake", .label = "Mean stake"};
  Fraction max_stake = 1;
  for (const Outcome& outcome : outcomes) {
    if (!outcome.pay) {
      throw std::invalid_argument("the outcome '" + outcome.name + "' needs a pay");
    }
    rtp.by_outcome.emplace_back(*outcome.pay - outcome.stake + 1);
    hits.by_outcome.emplace_back(outcome.hit ? 1 : 0);
    stakes.by_outcome.push_back(outcome.stake);
    max_stake = std::max(max_stake, outcome.stake);
  }
  Model model{.outcomes = std::move(outcomes), .measures = {rtp, hits}, .max_stake = max_stake};
  if (model.has_extra_stakes()) {
    model.measures.push_back(stakes);
  }
  return model;
}

Measure win_measure(const std::vector<Outcome>& outcomes) {
  Measure wins{.name = "win_probability", .label = "Win probability", .style = Style::percent, .is_event = true};
  for (const Outcome& outcome : outcomes) {
    wins.by_outcome.emplace_back(outcome.pay > outcome.stake ? 1 : 0);
  }
  return wins;
}

Model make_model(std::vector<Outcome> outcomes) {
  Model model = outline_model(std::move(outcomes));
  Fraction total;
  for (const Outcome& outcome : model.outcomes) {
    total += exact_probability(outcome);
  }
  if (total != 1) {
    throw std::invalid_argument("the outcomes' probabilities add up to " + total.get_str() + ", not to 1");
  }
  for (Measure& measure : model.measures) {
    measure = solve_measure(measure, model.outcomes);
  }
  return model;
}

}  // namespace longrun
