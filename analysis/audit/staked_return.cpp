#include "analysis/audit/staked_return.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/sum_distribution.hpp"
#include "analysis/stats/verdicts.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr double stake_classes_an_octave = 35;
constexpr LoggedAmount largest_logged_total = LoggedAmount{1} << 120U;

Fraction money_of(LoggedAmount amount) {
  return ratio(to_integer(static_cast<Uint128>(amount)), static_cast<long>(logged_unit));
}

}  // namespace

// The distribution of the money won less its mean, in units of `stake`.
struct StakedReturn::Spread {
  SumDistribution sums;
  double stake = 1;
  double deviation = 0;
  std::string basis;
};

void StakedReturn::add(const StakeRow& row) {
  if (row.rounds > max_rounds - rounds_ || staked_ > largest_logged_total || won_ > largest_logged_total) {
    throw InputError(fmt::format("line {}: the log's totals are too large; split it", row.line));
  }
  if (largest_stake_ && (row.stake + row.rounds - 1) / row.rounds > *largest_stake_) {
    throw InputError(
        fmt::format("line {}: the stake for a round is above {}; give the largest stake that the machine takes",
                    row.line, option_words("max_stake")));
  }
  rounds_ += row.rounds;
  staked_ += row.stake;
  won_ += row.win;
  has_totals_ = has_totals_ || row.rounds > 1;
  if (!has_totals_) {
    constexpr std::uint64_t hash_factor = 0x9e3779b97f4a7c15;
    RecentStake& recent = recent_[(static_cast<std::uint64_t>(row.stake) * hash_factor) >> (64 - recent_bits)];
    if (recent.stake_class == nullptr || recent.stake != row.stake) {
      const double stake = static_cast<double>(row.stake) / static_cast<double>(logged_unit);
      recent = {.stake = row.stake,
                .square = stake * stake,
                .stake_class = &classes_[static_cast<int>(std::floor(std::log2(stake) * stake_classes_an_octave))]};
      largest_single_ = std::max(largest_single_, row.stake);
    }
    ++recent.stake_class->rounds;
    recent.stake_class->square_sum += recent.square;
  }
}

// Each round is given a stake drawn from the log's stakes. That keeps the sum's variance and skew, and can only widen
// it.
Distribution StakedReturn::mixed_distribution(const Measure& rtp) const {
  std::vector<PointMass> centred = rtp.law.atoms;
  for (PointMass& point_mass : centred) {
    point_mass.value -= rtp.mean.value_or(Exact()).value;
  }
  centred = coarsened(centred);
  // No step fits all the stakes, so the convolution must choose a grid.
  Distribution distribution{.step = 1e-12 * to_double(money_of(largest_single_))};
  for (const auto& [place, stakes] : classes_) {
    const auto rounds = static_cast<double>(stakes.rounds);
    for (const PointMass& point_mass : centred) {
      distribution.atoms.push_back({.value = point_mass.value * std::sqrt(stakes.square_sum / rounds),
                                    .probability = point_mass.probability * rounds / static_cast<double>(rounds_)});
    }
  }
  return distribution;
}

std::optional<StakedReturn::Spread> StakedReturn::spread_of(const Measure& rtp) const {
  if (rounds_ == 0 || !rtp.mean || !rtp.variance || rtp.law.atoms.empty() || (has_totals_ && !largest_stake_)) {
    return std::nullopt;
  }
  const LoggedAmount largest = has_totals_ ? largest_stake_.value_or(1) : largest_single_;
  const double stake = to_double(money_of(largest));
  // Of all ways to stake this much, the widest spread comes from staking the most on the fewest rounds.
  const auto fewest_rounds = static_cast<std::uint64_t>((staked_ + largest - 1) / largest);
  const double widest = stake * std::sqrt(rtp.variance->value * static_cast<double>(fewest_rounds));
  if (staked_ % largest == 0 && fewest_rounds == rounds_) {
    return Spread{.sums = SumDistribution(rtp.law, rounds_), .stake = stake, .deviation = widest};
  }
  if (has_totals_) {
    return Spread{.sums = SumDistribution(rtp.law, fewest_rounds, SumDistribution::Method::bound),
                  .stake = stake,
                  .deviation = widest,
                  .basis = ", for any stakes up to the largest"};
  }
  double square_sum = 0;
  for (const auto& [place, stakes] : classes_) {
    square_sum += stakes.square_sum;
  }
  return Spread{.sums = SumDistribution(mixed_distribution(rtp), rounds_),
                .deviation = std::sqrt(rtp.variance->value * square_sum),
                .basis = ", for mixed stakes"};
}

void StakedReturn::assess(const Measure& rtp, double level, double confidence, Findings& findings) const {
  const double staked = to_double(money_of(staked_));
  const double observed = rounds_ > 0 ? to_double(money_of(won_) / money_of(staked_)) : 0;
  Metric metric{.name = rtp.name, .label = rtp.label, .style = rtp.style, .observed = observed, .exact = rtp.mean};
  Check check{.name = rtp.name,
              .method = "none",
              .detail = !rtp.law.atoms.empty() ? "totals hide how the stakes were mixed; give the largest with " +
                                                     option_words("max_stake")
                                               : "the game's exact distribution is not known"};
  if (const std::optional<Spread> spread = spread_of(rtp)) {
    const Exact mean = rtp.mean.value_or(Exact());
    const SumDistribution& sums = spread->sums;
    const double scale = spread->stake / staked;
    const double error = to_double(money_of(won_) / money_of(staked_) - mean.fraction.value_or(mean.value));
    const double half = scale * sums.half_width(confidence);
    metric.standard_error = spread->deviation / staked;
    metric.interval = {.low = std::max(0.0, observed - half), .high = observed + half};

    const double below = scale * sums.reach(level / 2, false);
    const double above = scale * sums.reach(level / 2, true);
    const double detectable = std::max(below + (scale * sums.reach(1 - detection_power, true)),
                                       above + (scale * sums.reach(1 - detection_power, false)));
    const double least = std::max(0.0, mean.value - below);
    check = {.name = rtp.name,
             .method = sums.method_name() + spread->basis,
             .statistic = spread->deviation > 0 ? std::optional(error * staked / spread->deviation) : std::nullopt,
             .p_value = sums.p_value(error / scale),
             .detectable_error = detectable,
             .detail = fmt::format("the tolerance is {} to {}", show_percent(least), show_percent(mean.value + above))};
    findings.tables.push_back({.key = "tolerance",
                               .columns = {{"name"}, {"low"}, {"high"}},
                               .rows = {{rtp.name, estimate_cell(least), estimate_cell(mean.value + above)}}});
  }
  findings.metrics.insert(findings.metrics.end(),
                          {metric,
                           {.name = "total_staked", .label = "Staked", .observed = staked},
                           {.name = "total_won", .label = "Won", .observed = to_double(money_of(won_))}});
  findings.checks.push_back(check);
}

}  // namespace longrun
