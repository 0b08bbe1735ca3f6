#include "analysis/audit/staked_return.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/exact/bisect.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/measures.hpp"
#include "analysis/stats/sum_distribution.hpp"
#include "analysis/stats/verdicts.hpp"
#include "analysis/stats/volatility.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {

// The log's return is `error` from the mean, and one unit of the sum that is tested moves it by `scale`.
struct ReturnTest {
  double mean = 0;
  double error = 0;
  double scale = 0;
  double standard_error = 0;
  std::string basis;
  // A mean from a simulation widens the tolerance by this factor, for its own error.
  double widening = 1;
  // The return may pass only if twice the log's would be too high.
  bool must_rule_out_half = false;
};

namespace {

constexpr double stake_classes_an_octave = 35;
constexpr double min_noted_factor = 1.5;
constexpr LoggedAmount max_logged_total = LoggedAmount{1} << 120U;

Fraction money_of(LoggedAmount amount) {
  return ratio(to_integer(static_cast<Uint128>(amount)), static_cast<long>(logged_unit));
}

// Bennett's and Cantelli's inequalities bound a sum's tails by its variance and by how far one term can stray.
struct BoundedSum {
  struct Side {
    double variance = 0;
    double max_term = 0;
  };

  [[nodiscard]] double tail(double distance, bool upward) const {
    const auto [variance, most] = upward ? above : below;
    const double u = std::max(0.0, distance) * most / variance;
    const double bennett = std::exp(-variance / (most * most) * (((1 + u) * std::log1p(u)) - u));
    return distance <= 0 ? 1 : std::min(bennett, variance / (variance + (distance * distance)));
  }
  [[nodiscard]] double reach(double probability, bool upward) const {
    return first_true(std::sqrt(below.variance),
                      [&](double distance) { return tail(distance, upward) <= probability; });
  }
  [[nodiscard]] double last_within(double probability, bool upward) const { return reach(probability, upward); }
  [[nodiscard]] double half_width(double confidence) const {
    return first_true(std::sqrt(below.variance),
                      [&](double distance) { return tail(distance, true) + tail(distance, false) <= 1 - confidence; });
  }
  [[nodiscard]] double p_value(double excess) const { return std::min(1.0, 2 * tail(std::abs(excess), excess > 0)); }
  [[nodiscard]] static std::string method_name() { return "Bennett bound"; }

  Side below;
  Side above;
};

// If each win is half of one that the game pays, only the return can catch a machine that pays half.
void leave_undecided(Findings& findings) {
  findings.checks.front() = {.name = findings.checks.front().name,
                             .method = "none",
                             .detail = "too few rounds to tell this return from half of the game's",
                             .is_required = true};
}

template <class Sums>
void check_return(const Sums& sums, const ReturnTest& test, const CheckTerms& terms, Findings& findings) {
  Metric& metric = findings.metrics.front();
  const double observed = metric.observed.value_or(0);
  const double half = test.scale * sums.half_width(terms.confidence);
  metric.standard_error = test.standard_error;
  metric.interval = {.low = std::max(0.0, observed - half), .high = observed + half};

  const double scale = test.scale * test.widening;
  const double below = scale * sums.last_within(terms.level / 2, false);
  const double above = scale * sums.last_within(terms.level / 2, true);
  const double detectable = std::max(below + (scale * sums.reach(1 - detection_power, true)),
                                     above + (scale * sums.reach(1 - detection_power, false)));
  const double p_value = sums.p_value(test.error / scale);
  const double least = return_at(test.mean, -below);
  const double most = return_at(test.mean, above);
  findings.checks.front() = {
      .name = metric.name,
      .method = sums.method_name() + test.basis,
      .statistic = test.standard_error > 0 ? std::optional(test.error / test.standard_error) : std::nullopt,
      .p_value = p_value,
      .detectable_error = detectable,
      .detail = fmt::format("the tolerance is {} to {}", show_percent(least), show_percent(most)),
      .is_required = true,
      .question = "Is the return within the tolerance, which is as far as chance could take a correct game?"};
  if ((observed < least && observed * min_noted_factor < std::min(test.mean, 1.0)) ||
      (observed > most && observed > std::max(test.mean, 1.0) * min_noted_factor)) {
    findings.notes.push_back(
        "A return this far off may mean that stakes and wins are in different units; if so, give " +
        option_words("win_unit") + ".");
  }
  findings.tables.push_back({.key = "tolerance",
                             .columns = {{"name"}, {"low"}, {"high"}},
                             .rows = {{metric.name, estimate_cell(least), estimate_cell(most)}}});
  if (test.must_rule_out_half && p_value > terms.level &&
      2 * observed <= test.mean + (scale * sums.reach(1 - terms.confidence, true))) {
    leave_undecided(findings);
  }
}

PaySample moments_of_both(const PaySample& first, const PaySample& second) {
  return {.rounds = first.rounds + second.rounds,
          .sum = first.sum + second.sum,
          .square_sum = first.square_sum + second.square_sum};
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
Distribution StakedReturn::mixed_distribution(const Distribution& pays, double mean) const {
  std::vector<PointMass> centred = pays.point_masses;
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

void StakedReturn::start_findings(const Measure& rtp, Findings& findings) const {
  const double observed = rounds_ > 0 ? to_double(money_of(won_) / money_of(staked_)) : 0;
  findings.metrics = {
      {.name = rtp.name, .label = rtp.label, .style = rtp.style, .observed = observed, .exact = rtp.mean},
      {.name = "total_staked", .label = "Staked", .observed = to_double(money_of(staked_))},
      {.name = "total_won", .label = "Won", .observed = to_double(money_of(won_))}};
  findings.checks = {
      {.name = rtp.name,
       .method = "none",
       .detail = "totals hide how the stakes were mixed; give the largest with " + option_words("max_stake"),
       .is_required = true}};
}

ReturnTest StakedReturn::test_against(const Exact& mean, double variance) const {
  const double staked = to_double(money_of(staked_));
  return {.mean = mean.value,
          .error = to_double((money_of(won_) / money_of(staked_)) - mean.fraction.value_or(mean.value)),
          .scale = to_double(money_of(top_stake())) / staked,
          .standard_error = std::sqrt(variance * square_sum()) / staked};
}

void StakedReturn::check_rounds(const Distribution& pays, double mean, ReturnTest test, const CheckTerms& terms,
                                Findings& findings) const {
  using Sums = SumDistribution;
  const Sums::Grid grid = terms.is_one_of_many ? Sums::Grid::quick : Sums::Grid::fine;
  if (staked_ % top_stake() == 0 && fewest_rounds() == rounds_) {
    check_return(Sums(pays, rounds_, std::nullopt, grid), test, terms, findings);
  } else if (has_totals_) {
    test.basis += ", for any stakes up to the largest";
    check_return(Sums({.point_masses = pays.point_masses}, fewest_rounds(), Sums::Method::bound), test, terms,
                 findings);
  } else {
    test.basis += ", for mixed stakes";
    test.scale = 1 / to_double(money_of(staked_));
    check_return(Sums(mixed_distribution(pays, mean), rounds_, std::nullopt, grid), test, terms, findings);
  }
}

void StakedReturn::assess(const Measure& rtp, bool rules_out_half, const CheckTerms& terms, Findings& findings,
                          std::optional<double> max_win) const {
  start_findings(rtp, findings);
  if (!has_known_stakes()) {
    return;
  }
  const Exact mean = rtp.mean.value_or(Exact());
  const double variance = rtp.variance.value_or(Exact()).value;
  ReturnTest test = test_against(mean, variance);
  test.must_rule_out_half = has_totals_ || !rules_out_half;
  if (max_win) {
    const double stake = to_double(money_of(top_stake()));
    const double of_sum = variance * square_sum() / (stake * stake);
    check_return(BoundedSum{.below = {of_sum, mean.value}, .above = {of_sum, *max_win - mean.value}}, test, terms,
                 findings);
  } else {
    check_rounds(rtp.distribution, mean.value, test, terms, findings);
  }
}

// If the log is of this game, its rounds are as good as drawn at random from its own and the simulated ones together.
// That holds for any pays, so a jackpot that the simulation never saw does not fail the log.
void StakedReturn::assess_by_simulation(const Measure& rtp, const SimulatedPays& simulated, const PaySample& logged,
                                        const CheckTerms& terms, Findings& findings) const {
  start_findings(rtp, findings);
  if (!has_known_stakes()) {
    return;
  }
  if (simulated.winning_rounds() < min_values_for_ceiling) {
    findings.checks.front().detail = "the game wins too seldom for a simulation to show its return";
    return;
  }
  if (has_totals_) {
    check_simulated_totals(simulated, terms, findings);
    return;
  }
  check_simulated_rounds(simulated, logged, 1, terms, findings);
  if (findings.checks.front().p_value > terms.level) {
    // If the machine pays half, it is the log's wins doubled that are like the simulated ones.
    Findings doubled;
    start_findings(rtp, doubled);
    check_simulated_rounds(simulated, logged, 2, terms, doubled);
    const Check& half = doubled.checks.front();
    if (half.statistic <= 0 || half.p_value > 2 * (1 - terms.confidence)) {
      leave_undecided(findings);
    }
  }
  if (!has_one_stake()) {
    const PaySample both = moments_of_both(simulated, logged);
    const Measure by_round{.name = "rtp_by_round",
                           .label = "Return, each round alike",
                           .style = rtp.style,
                           .mean = rtp.mean,
                           .variance = Exact::numeric(both.variance()),
                           .distribution = pooled_distribution(simulated, logged)};
    findings.metrics.insert(findings.metrics.begin() + 1,
                            estimate_mean(by_round, {.rounds = rounds_, .sum = logged.sum}, terms.confidence));
  }
}

void StakedReturn::check_simulated_rounds(const SimulatedPays& simulated, const PaySample& logged, double win_factor,
                                          const CheckTerms& terms, Findings& findings) const {
  const PaySample scaled = logged.times(win_factor);
  const PaySample both = moments_of_both(simulated, scaled);
  ReturnTest test = test_against(Exact::numeric(simulated.mean()), both.variance());
  test.error += (win_factor - 1) * (test.mean + test.error);
  test.basis = ", against a simulation";
  test.widening = both.rounds / simulated.rounds;
  check_rounds(pooled_distribution(simulated, scaled), both.mean(), test, terms, findings);
}

// The log's sum less its share of the simulation's is one sum of independent terms. Wins too rare to be simulated can
// only raise the log's, so the lower side needs no cap. The upper side allows for some wins as large as the cap.
void StakedReturn::check_simulated_totals(const SimulatedPays& simulated, const CheckTerms& terms,
                                          Findings& findings) const {
  ReturnTest test = test_against(Exact::numeric(simulated.mean()), simulated.variance());
  test.basis = ", against a simulation";
  test.must_rule_out_half = true;
  const double share = 1 / test.scale / simulated.rounds;
  const double rounds = static_cast<double>(fewest_rounds()) + (share * share * simulated.rounds);
  const auto variance_with = [&](double count, double pay) {
    return rounds * (simulated.variance() + (count * pay * pay / simulated.rounds));
  };
  const double largest = simulated.largest();
  const double cap = simulated.cap.value_or(largest);
  const BoundedSum sums{.below = {variance_with(1, largest), std::max(test.mean, share * largest)},
                        .above = {variance_with(-std::log(terms.level), cap), std::max(cap, share * test.mean)}};
  if (!simulated.cap && (test.error > 0 || sums.p_value(test.error / test.scale) > terms.level)) {
    findings.checks.front().detail =
        "the return is not too low, but with no exact distribution and no cap on wins, totals cannot show whether it "
        "is too high; log single rounds";
    return;
  }
  check_return(sums, test, terms, findings);
  if (!simulated.cap) {
    // Nothing limits how high a correct game's return may be.
    findings.metrics.front().interval.reset();
    findings.tables.clear();
    findings.checks.front().detectable_error.reset();
    findings.checks.front().detail =
        "the least that passes is " +
        show_percent(return_at(test.mean, -test.scale * sums.last_within(terms.level / 2, false)));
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
