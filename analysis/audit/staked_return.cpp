#include "analysis/audit/staked_return.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/exact/bisect.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/sum_distribution.hpp"
#include "analysis/stats/verdicts.hpp"
#include "analysis/stats/volatility.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr double stake_classes_an_octave = 35;
constexpr double min_noted_factor = 1.5;
constexpr LoggedAmount max_logged_total = LoggedAmount{1} << 120U;

Fraction money_of(LoggedAmount amount) {
  return ratio(to_integer(static_cast<Uint128>(amount)), static_cast<long>(logged_unit));
}

// Bennett's and Cantelli's inequalities bound a sum's tails by its variance and by how far one term can stray.
struct BoundedSum {
  [[nodiscard]] double tail(double distance, bool upward) const {
    const double most = upward ? max_above : max_below;
    const double u = std::max(0.0, distance) * most / variance;
    const double bennett = std::exp(-variance / (most * most) * (((1 + u) * std::log1p(u)) - u));
    return distance <= 0 ? 1 : std::min(bennett, variance / (variance + (distance * distance)));
  }
  [[nodiscard]] double reach(double probability, bool upward) const {
    return first_true(std::sqrt(variance), [&](double distance) { return tail(distance, upward) <= probability; });
  }
  [[nodiscard]] double last_within(double probability, bool upward) const { return reach(probability, upward); }
  [[nodiscard]] double half_width(double confidence) const {
    return first_true(std::sqrt(variance),
                      [&](double distance) { return tail(distance, true) + tail(distance, false) <= 1 - confidence; });
  }
  [[nodiscard]] double p_value(double excess) const { return std::min(1.0, 2 * tail(std::abs(excess), excess > 0)); }
  [[nodiscard]] static std::string method_name() { return "Bennett bound"; }

  double variance = 0;
  double max_below = 0;
  double max_above = 0;
};

// The log's return is `error` from the mean, and one unit of `sums` moves it by `scale`.
struct ReturnTest {
  double mean = 0;
  double error = 0;
  double scale = 0;
  double standard_error = 0;
  std::string basis;
};

template <class Sums>
void check_return(const Sums& sums, const ReturnTest& test, const CheckTerms& terms, Findings& findings) {
  Metric& metric = findings.metrics.front();
  const double observed = metric.observed.value_or(0);
  const double half = test.scale * sums.half_width(terms.confidence);
  metric.standard_error = test.standard_error;
  metric.interval = {.low = std::max(0.0, observed - half), .high = observed + half};

  const double below = test.scale * sums.last_within(terms.level / 2, false);
  const double above = test.scale * sums.last_within(terms.level / 2, true);
  const double detectable = std::max(below + (test.scale * sums.reach(1 - detection_power, true)),
                                     above + (test.scale * sums.reach(1 - detection_power, false)));
  const double least = return_at(test.mean, -below);
  const double most = return_at(test.mean, above);
  findings.checks.front() = {
      .name = metric.name,
      .method = sums.method_name() + test.basis,
      .statistic = test.standard_error > 0 ? std::optional(test.error / test.standard_error) : std::nullopt,
      .p_value = sums.p_value(test.error / test.scale),
      .detectable_error = detectable,
      .detail = fmt::format("the tolerance is {} to {}", show_percent(least), show_percent(most))};
  if ((observed < least && observed * min_noted_factor < std::min(test.mean, 1.0)) ||
      (observed > most && observed > std::max(test.mean, 1.0) * min_noted_factor)) {
    findings.notes.push_back(
        "A return this far off may mean that stakes and wins are in different units; if so, give " +
        option_words("win_unit") + ".");
  }
  findings.tables.push_back({.key = "tolerance",
                             .columns = {{"name"}, {"low"}, {"high"}},
                             .rows = {{metric.name, estimate_cell(least), estimate_cell(most)}}});
}

}  // namespace

void StakedReturn::add(const StakeRow& row) {
  if (row.rounds > max_rounds - rounds_ || staked_ > max_logged_total || won_ > max_logged_total) {
    throw InputError("the log's totals are too large; split it");
  }
  if (max_stake_ && (row.stake + row.rounds - 1) / row.rounds > *max_stake_) {
    throw InputError(fmt::format("the stake for a round is above {}; give the largest stake that the machine takes",
                                 option_words("max_stake")));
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
  std::vector<PointMass> centred = rtp.distribution.point_masses;
  const double mean = rtp.mean.value_or(Exact()).value;
  for (PointMass& point_mass : centred) {
    point_mass.value -= mean;
  }
  centred = coarsened(centred);
  // No step fits all the stakes, so the convolution must choose a grid.
  Distribution distribution{.step = 1e-12 * to_double(money_of(largest_single_))};
  for (const auto& [place, stakes] : classes_) {
    const auto rounds = static_cast<double>(stakes.rounds);
    for (const PointMass& point_mass : centred) {
      distribution.point_masses.push_back(
          {.value = point_mass.value * std::sqrt(stakes.square_sum / rounds),
           .probability = point_mass.probability * rounds / static_cast<double>(rounds_)});
    }
  }
  return distribution;
}

std::uint64_t StakedReturn::fewest_rounds() const {
  return static_cast<std::uint64_t>((staked_ + top_stake() - 1) / top_stake());
}

// Of all ways to stake a total, the widest spread comes from staking the most on the fewest rounds.
double StakedReturn::square_sum() const {
  if (has_totals_ || has_one_stake()) {
    return std::pow(to_double(money_of(top_stake())), 2) * static_cast<double>(fewest_rounds());
  }
  double sum = 0;
  for (const auto& [place, stakes] : classes_) {
    sum += stakes.square_sum;
  }
  return sum;
}

void StakedReturn::assess(const Measure& rtp, const CheckTerms& terms, Findings& findings,
                          std::optional<double> max_win) const {
  const double staked = to_double(money_of(staked_));
  const Fraction observed = rounds_ > 0 ? Fraction(money_of(won_) / money_of(staked_)) : Fraction(0);
  findings.metrics = {
      {.name = rtp.name, .label = rtp.label, .style = rtp.style, .observed = to_double(observed), .exact = rtp.mean},
      {.name = "total_staked", .label = "Staked", .observed = staked},
      {.name = "total_won", .label = "Won", .observed = to_double(money_of(won_))}};
  const bool has_model = rtp.mean && rtp.variance && (max_win || !rtp.distribution.point_masses.empty());
  findings.checks = {
      {.name = rtp.name,
       .method = "none",
       .detail = has_model ? "totals hide how the stakes were mixed; give the largest with " + option_words("max_stake")
                           : "the game's exact distribution is not known"}};
  if (!has_model || !has_known_stakes()) {
    return;
  }
  const Exact mean = rtp.mean.value_or(Exact());
  const double stake = to_double(money_of(top_stake()));
  const double variance = rtp.variance.value_or(Exact()).value * square_sum();
  ReturnTest test{.mean = mean.value,
                  .error = to_double(observed - mean.fraction.value_or(mean.value)),
                  .scale = stake / staked,
                  .standard_error = std::sqrt(variance) / staked};
  using Sums = SumDistribution;
  const Sums::Grid grid = terms.is_one_of_many ? Sums::Grid::quick : Sums::Grid::fine;
  if (max_win) {
    check_return(
        BoundedSum{.variance = variance / (stake * stake), .max_below = mean.value, .max_above = *max_win - mean.value},
        test, terms, findings);
  } else if (staked_ % top_stake() == 0 && fewest_rounds() == rounds_) {
    check_return(Sums(rtp.distribution, rounds_, std::nullopt, grid), test, terms, findings);
  } else if (has_totals_) {
    test.basis = ", for any stakes up to the largest";
    check_return(Sums({.point_masses = rtp.distribution.point_masses}, fewest_rounds(), Sums::Method::bound), test,
                 terms, findings);
  } else {
    test.basis = ", for mixed stakes";
    test.scale = 1 / staked;
    check_return(Sums(mixed_distribution(rtp), rounds_, std::nullopt, grid), test, terms, findings);
  }
}

void StakedReturn::assess_game(const Measure& rtp, const CheckTerms& terms, Findings& findings) const {
  assess(rtp, terms, findings);
  if (!rtp.mean) {
    findings.checks.front().detail = "its exact value is not known";
    findings.notes.push_back("This game has no exact return to hold the log to. Compare its interval with that of " +
                             command_words("run") + ".");
  } else if (has_totals_) {
    findings.notes.push_back(findings.checks.front().p_value
                                 ? "Totals do not show single wins, so only the return is checked."
                                 : "Nothing is checked: " + findings.checks.front().detail + ".");
  }
}

LogRequest expecting(LogRequest request, const Measure& rtp) {
  request.expected_return = rtp.mean.value_or(Exact(1)).value;
  if (rtp.variance && rtp.variance->value > 0) {
    request.expected_std_dev = std::sqrt(rtp.variance->value);
  }
  return request;
}

}  // namespace longrun
