#include "analysis/stats/dependence.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/stats/distributions.hpp"

namespace longrun {
namespace {

Integer signed_sum(const WideSum& sum) {
  constexpr unsigned bits = 192;
  return to_integer(sum) - (Integer(sum.high >> 63U) << bits);
}

struct CycleRatio {
  CycleRatio(const CycleSums& sums, const Tally& tally, const Fraction& unit) {
    const auto sum = [&](CycleSums::Place place) { return signed_sum(sums.sum(tally, place)); };
    const Integer all_bottoms = sum(CycleSums::bottoms);
    if (all_bottoms <= 0) {
      return;
    }
    const Fraction slope = ratio(sum(CycleSums::tops), all_bottoms);
    const Fraction squares = sum(CycleSums::top_squares) - (2 * slope * sum(CycleSums::products)) +
                             (slope * slope * sum(CycleSums::bottom_squares));
    value = to_double(slope * unit);
    bottoms = all_bottoms.get_d();
    spread.cycles = to_double(ratio(all_bottoms * all_bottoms, sum(CycleSums::bottom_squares)));
    if (spread.cycles > 1) {
      spread.variance = to_double(squares * unit * unit) / bottoms * spread.cycles / (spread.cycles - 1);
    }
  }

  double value = 0;
  double bottoms = 0;
  CycleSpread spread;
};

std::optional<double> design_effect_with(const Measure& measure, const Sample& sample, double doubt) {
  // Even an exact variance is of no use with few cycles, since the run may not yet have left the reset behind.
  const CycleSpread spread = sample.dependence.value_or(CycleSpread());
  if (spread.cycles < min_cycles) {
    return std::nullopt;
  }
  const double seen = sample.variance().value_or(0);
  double effect = seen > 0 ? doubt * spread.variance / seen : 1;
  // The rules know of long streaks that the run has not met, and the run knows what the ends of its blocks add.
  if (measure.long_run_variance && measure.variance) {
    const double variance = measure.variance->value;
    effect = std::max(effect, variance > 0 ? *measure.long_run_variance / variance : 1);
  }
  return effect;
}

// This is about how many values make up the variance. A sum of few is far from normal.
double values_in_variance(const Measure& measure, const Sample& sample) {
  const auto n = static_cast<double>(sample.rounds);
  if (measure.is_event) {
    const double share = measure.mean ? measure.mean->value : sample.mean();
    return n * share * (1 - share);
  }
  double squares = 0;
  double fourth_powers = 0;
  for (const auto& [value, probability] : measure.distribution.point_masses) {
    const double square = std::pow(value - measure.mean.value_or(Exact()).value, 2);
    squares += n * probability * square;
    fourth_powers += n * probability * square * square;
  }
  if (measure.distribution.point_masses.empty() && sample.tail) {
    squares = n * sample.variance().value_or(0);
    fourth_powers = sample.tail->power_sum(4) + std::pow(sample.tail->ceiling.value, 4);
  }
  return fourth_powers > 0 ? squares * squares / fourth_powers : 0;
}

}  // namespace

std::optional<CycleSpread> dependence_of(const Measure& measure, const Tally& tally) {
  if (!measure.cycles) {
    return std::nullopt;
  }
  CycleRatio cycles(*measure.cycles, tally, measure.cycle_unit);
  if (measure.bet_sum && cycles.bottoms > 0) {
    cycles.spread.variance *= static_cast<double>(tally.rounds) / cycles.bottoms;
  }
  return cycles.spread;
}

std::optional<double> design_effect(const Measure& measure, const Sample& sample) {
  return sample.dependence ? design_effect_with(measure, sample, 1) : 1;
}

std::optional<std::uint64_t> effective_rounds(const Measure& measure, const Sample& sample, double level,
                                              std::uint64_t rounds) {
  if (!sample.dependence || sample.rounds == 0) {
    return rounds;
  }
  // The spread of the cycles is itself an estimate, which Student's t allows for.
  const double degrees = std::max(sample.dependence->cycles, min_cycles) - 1;
  const std::optional<double> effect = design_effect_with(
      measure, sample, std::pow(student_upper_quantile(level / 2, degrees) / normal_upper_quantile(level / 2), 2));
  if (!effect) {
    return std::nullopt;
  }
  // While a few prizes or streaks rule the sum, regular prizes earn no credit, and streaks count for twice as much.
  constexpr double few_values = 30;
  const auto n = static_cast<double>(rounds);
  const double values =
      values_in_variance(measure, sample) * n / static_cast<double>(sample.rounds) / std::max(1.0, *effect);
  const double cautious = *effect + (std::abs(*effect - 1) * few_values / std::max(values, few_values));
  return static_cast<std::uint64_t>(std::clamp(std::round(n / cautious), 1.0, static_cast<double>(max_rounds)));
}

std::optional<Sample> as_independent(const Measure& measure, const Sample& sample, double level) {
  const std::optional<std::uint64_t> rounds = effective_rounds(measure, sample, level, sample.rounds);
  if (!rounds) {
    return std::nullopt;
  }
  const Fraction scale = sample.rounds > 0 ? ratio(to_integer(*rounds), to_integer(sample.rounds)) : 1;
  Sample scaled{.rounds = *rounds, .sum = sample.sum * scale, .tail = sample.tail};
  if (measure.is_event) {
    scaled.square_sum = scaled.sum = Integer(scaled.sum + ratio(1, 2));
  } else if (sample.square_sum) {
    scaled.square_sum = *sample.square_sum * scale;
  }
  if (scaled.tail) {
    std::ranges::for_each(scaled.tail->sizes, [&](SampleTail::Bin& bin) { bin.count *= to_double(scale); });
  }
  return scaled;
}

Table carried_returns_table() {
  return {.key = "carried_returns",
          .title = "The return from each carried state",
          .columns = {{"state", "State"},
                      {"next_rtp", "Next round", Style::percent},
                      {"rtp_to_reset", "Until the reset", Style::percent},
                      {"rounds_to_reset", "Rounds until then", Style::number}}};
}

Metric estimate_ratio(Metric metric, const CycleSums& sums, const Tally& tally, const Fraction& unit,
                      double confidence) {
  const auto [value, bottoms, spread] = CycleRatio(sums, tally, unit);
  if (bottoms > 0) {
    metric.observed = value;
  }
  // Nothing here allows for skew, so it takes more cycles than a measure does.
  if (spread.cycles >= 3 * min_cycles) {
    const double error = std::sqrt(spread.variance / bottoms);
    const double half = error * student_upper_quantile((1 - confidence) / 2, spread.cycles - 1);
    metric.standard_error = error;
    metric.interval = {.low = value - half, .high = value + half};
  }
  return metric;
}

}  // namespace longrun
