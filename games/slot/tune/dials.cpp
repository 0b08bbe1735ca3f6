#include "games/slot/tune/dials.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace longrun::slot::tune {
namespace {

// Together these leave alone a dial whose whole turn moves a figure by well under 1%, and use any stronger one in full.
constexpr double ridge = 1e-4;
constexpr int ridge_steps = 8;

double dot(const Values& a, const Values& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Values product(const std::vector<Values>& matrix, const Values& column) {
  Values result;
  std::ranges::for_each(matrix, [&](const Values& row) { result.push_back(dot(row, column)); });
  return result;
}

// A coarse knob must be turned far enough to change at all, and a simulated figure to show above the noise.
double probe_of(const Knob& knob, const Setting& setting, const Evaluator& evaluator) {
  const double fine = evaluator.cost(true) == Evaluator::Cost::simulations ? 0.1 : 0.01;
  if (knob.kind == Knob::Kind::parameter) {
    const double value = std::abs(knob.values(setting).value_or(knob.first).front());
    return std::max(fine, std::log1p(std::pow(10, -knob.decimals) / value));
  }
  return knob.is_coarse() ? 0.4 : fine;
}

}  // namespace

double aim_of(const Target& target) {
  if (std::isfinite(target.high - target.low)) {
    return (target.low + target.high) / 2;
  }
  return std::isfinite(target.low) ? target.low + target.scale : target.high - target.scale;
}

std::vector<Dial> measure_dials(const Design& design, const DesignSpace& space, const Evaluator& evaluator) {
  std::vector<Dial> dials;
  std::vector<Design> probes{design};
  for (std::size_t knob = 0; knob < space.knobs().size(); ++knob) {
    for (std::size_t place = 0; place < space.knobs()[knob].pulls.size(); ++place) {
      dials.push_back({.knob = knob, .place = place});
      probes.emplace_back(design).settings[knob].turns[place] +=
          probe_of(space.knobs()[knob], design.settings[knob], evaluator);
    }
  }
  const std::vector<Values> values = dials.empty() ? std::vector<Values>() : evaluator.evaluate_roughly(probes);
  for (std::size_t place = 0; place < dials.size(); ++place) {
    const std::size_t knob = dials[place].knob;
    const double probe = probe_of(space.knobs()[knob], design.settings[knob], evaluator);
    for (std::size_t target = 0; target < values.front().size(); ++target) {
      const double slope = std::log(values[place + 1][target] / values.front()[target]) / probe;
      dials[place].slopes.push_back(std::isfinite(slope) && std::abs(slope) > 1e-9 ? slope : 0);
    }
  }
  std::erase_if(dials, [](const Dial& dial) { return dot(dial.slopes, dial.slopes) == 0; });
  return dials;
}

DialTurns::DialTurns(std::vector<Dial> dials, const Design& design, const Values& values,
                     const std::vector<Target>& targets, const Values& margins, bool holds_all)
    : dials_(std::move(dials)), aims_(targets.size(), NAN), turns_(dials_.size()), is_at_reach_(dials_.size()) {
  // Each round takes in the targets that the last would miss, and stops the dials that it would turn too far.
  for (bool has_more = true; std::exchange(has_more, false);) {
    const Values foretold = moved(values, turns_);
    for (std::size_t place = 0; place < targets.size(); ++place) {
      const Target& target = targets[place];
      const bool is_held = holds_all && std::isfinite(target.high - target.low);
      if (std::isnan(aims_[place]) && values[place] > 0 && std::isfinite(values[place]) && aim_of(target) > 0 &&
          (is_held || target.miss(foretold[place], margins[place]) > 0)) {
        aims_[place] = aim_of(target);
        has_more = true;
      }
    }
    factorise();
    turns_ = turns_for(values);
    for (std::size_t place = 0; place < dials_.size(); ++place) {
      const Dial& dial = dials_[place];
      const double now = design.settings[dial.knob].turns[dial.place] - dial.home;
      if (const double limit = std::max(dial.reach, std::abs(now));
          !is_at_reach_[place] && std::abs(now + turns_[place]) > limit) {
        turns_[place] = std::copysign(limit, now + turns_[place]) - now;
        is_at_reach_[place] = has_more = true;
      }
    }
  }
}

// This inverts I + J J' / ridge, a column of J at a time, by the Sherman-Morrison formula.
void DialTurns::factorise() {
  leftover_.assign(aims_.size(), Values(aims_.size()));
  for (std::size_t target = 0; target < aims_.size(); ++target) {
    leftover_[target][target] = std::isnan(aims_[target]) ? 0 : 1;
  }
  for (std::size_t place = 0; place < dials_.size(); ++place) {
    const Values column = product(leftover_, dials_[place].slopes);
    const double divisor = ridge + dot(column, dials_[place].slopes);
    for (std::size_t row = 0; row < column.size() && !is_at_reach_[place]; ++row) {
      for (std::size_t other = 0; other < column.size(); ++other) {
        leftover_[row][other] -= column[row] * column[other] / divisor;
      }
    }
  }
}

std::vector<double> DialTurns::turns_for(const Values& values) const {
  std::vector<double> turns(dials_.size());
  for (std::size_t place = 0; place < dials_.size(); ++place) {
    turns[place] = is_at_reach_[place] ? turns_[place] : 0;
  }
  Values misses = moved(values, turns);
  for (std::size_t target = 0; target < misses.size(); ++target) {
    const double miss = std::log(misses[target] / aims_[target]);
    misses[target] = std::isfinite(miss) ? miss : 0;
  }
  for (int step = 0; step < ridge_steps; ++step) {
    misses = product(leftover_, misses);
    for (std::size_t place = 0; place < dials_.size(); ++place) {
      turns[place] -= is_at_reach_[place] ? 0 : dot(dials_[place].slopes, misses) / ridge;
    }
  }
  return turns;
}

Values DialTurns::moved(Values values, const std::vector<double>& turns) const {
  for (std::size_t place = 0; place < dials_.size(); ++place) {
    for (std::size_t target = 0; target < values.size(); ++target) {
      values[target] *= std::exp(turns[place] * dials_[place].slopes[target]);
    }
  }
  return values;
}

Design DialTurns::turned(Design design, double share) const {
  for (std::size_t place = 0; place < dials_.size(); ++place) {
    design.settings[dials_[place].knob].turns[dials_[place].place] += share * turns_[place];
  }
  return design;
}

double DialTurns::largest_turn() const {
  return std::accumulate(turns_.begin(), turns_.end(), 0.0,
                         [](double most, double turn) { return std::max(most, std::abs(turn)); });
}

Values DialTurns::settled(Values values) const {
  const std::vector<double> turns = turns_for(values);
  return moved(std::move(values), turns);
}

Values DialTurns::remainder(const Values& values, const Values& change) const {
  Values left(values.size());
  std::ranges::transform(values, change, left.begin(), std::plus());
  std::ranges::transform(settled(left), settled(values), left.begin(), std::minus());
  return left;
}

}  // namespace longrun::slot::tune
