#include "games/slot/estimate/round_parts.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/stats/distributions.hpp"
#include "analysis/stats/heavy_tail.hpp"
#include "games/slot/exact/spins/spin_solver.hpp"
#include "games/slot/play/slot_game.hpp"
#include "games/slot/report/run/amount_sample.hpp"

namespace longrun::slot {
namespace {

// What the solver knows of a paid spin.
struct SolvedPaidSpin {
  /// Its mean win after the cap, and its chance of reaching the cap.
  std::optional<std::pair<double, double>> win_and_cap;
  std::optional<std::map<AwardSize, Fraction>> awards;
};

struct PaidSpinQuestion {
  bool win = true;
  bool awards = true;
  bool is_rough = false;
};

SolvedPaidSpin solve_paid_spin(const Machine& machine, const Bet& bet, PaidSpinQuestion asked,
                               const std::stop_token& stop) {
  SolveOptions options = SolveOptions::before_a_run();
  options.threads = 1;
  options.stop = stop;
  SpinSolver spins(machine, options);
  SolvedPaidSpin solved;
  if (asked.win && (asked.is_rough || !machine.is_capped() || largest_spin_win(bet.paid_spin) < machine.max_win)) {
    if (const std::optional<Fraction> credits = spins.means(bet.paid_spin).credits()) {
      solved.win_and_cap = {to_double(*credits), 0};
    }
  } else if (const auto wins = asked.win ? spins.wins(bet.paid_spin, WindowDetail::all) : std::nullopt) {
    solved.win_and_cap = {
        to_double(wins->mean_of([&](const SpinWin& win) { return std::min(win.credits, machine.max_win); })),
        to_double(wins->mean_of([&](const SpinWin& win) { return win.credits >= machine.max_win; }))};
  }
  solved.awards = asked.awards ? spins.awards(bet.paid_spin) : std::nullopt;
  if (stop.stop_requested()) {
    throw BlockAbandoned();
  }
  return solved;
}

}  // namespace

// The figure is the mean of a function of a round's win. What is solved is taken out of each paid spin's sample, and
// its exact mean is put in. What is left of the sample then varies little, and is 0 in most rounds.
class RoundParts::Sum {
 public:
  Sum(const RoundParts& parts, const Machine& machine, Figure figure, const Plan& plan)
      : parts_(parts),
        machine_(machine),
        bet_(machine.bets[parts.bet_]),
        is_return_(figure == Figure::rtp),
        unit_(is_return_ ? 1 / static_cast<double>(bet_.cost) : 1),
        plan_(plan) {}

  Estimate estimate() {
    if (bet_.bought) {
      add_known_plays({.feature = bet_.bought->feature, .count = bet_.bought->count}, 1);
    } else {
      add_paid_spin();
    }
    for (const auto& [award, play] : plays_) {
      add_error_of(award, play);
    }
    Metric& metric = estimate_.metric;
    metric.observed = mean_ * unit_;
    metric.standard_error = std::sqrt(variance_) * unit_;
    if (std::isfinite(above_)) {
      metric.interval = {.low = std::max(0.0, mean_ - std::sqrt(below_)) * unit_,
                         .high = (mean_ + std::sqrt(above_)) * unit_};
    }
    return estimate_;
  }

 private:
  struct Play {
    std::shared_ptr<const FeatureSample> sample;
    /// These are of the figure's value in the feature's own rounds.
    PowerSums values;
    /// How often a round plays it.
    double times = 0;
    /// What each of its large wins adds to the figure by meeting the cap together with the paid spin's win.
    std::map<Credits, double> overlaps;

    [[nodiscard]] double mean() const { return values.sum / values.count; }
  };

  [[nodiscard]] double value_of(Credits win) const {
    if (is_return_) {
      return static_cast<double>(std::min(win, machine_.max_win));
    }
    return win >= machine_.max_win ? 1 : 0;
  }

  [[nodiscard]] PartSampler::Plan plan_for(const PlayedPart& part) const {
    return {.rounds = plan_.rounds.of(part), .threads = plan_.threads, .on_progress = [this, part](std::uint64_t done) {
              if (plan_.on_progress) {
                plan_.on_progress(part, done);
              }
            }};
  }

  static PlayedPart part_of(const AwardSize& award) {
    return {.kind = PlayedPart::Kind::feature, .place = award.feature, .award = award.count};
  }

  Play& play_of(const AwardSize& award) {
    Play& play = plays_[award];
    if (play.sample) {
      return play;
    }
    if (parts_.solves_feature_[award.feature]) {
      play.sample = plan_.sampler.solved_feature(machine_, bet_, award, plan_.is_rough);
    }
    if (!play.sample) {
      play.sample = plan_.sampler.feature(machine_, bet_, award, plan_for(part_of(award)));
    }
    const auto at_cap = play.sample->large_wins.find(machine_.max_win);
    const double caps = at_cap != play.sample->large_wins.end() ? at_cap->second : 0;
    play.values = is_return_ ? play.sample->wins : PowerSums{play.sample->wins.count, caps, caps, caps};
    return play;
  }

  void add_known_plays(const AwardSize& award, double times) {
    Play& play = play_of(award);
    play.times = times;
    mean_ += times * play.mean();
  }

  // Returns the mean of the figure in rounds whose paid spin wins this and starts the play.
  double add_start(Play& play, Credits paid, double chance) const {
    double mean = value_of(paid) + play.mean();
    const std::map<Credits, double>& large = play.sample->large_wins;
    for (auto win = large.lower_bound(machine_.max_win - paid); win != large.end(); ++win) {
      const double overlap = value_of(paid + win->first) - value_of(paid) - value_of(win->first);
      mean += overlap * win->second / play.values.count;
      play.overlaps[win->first] += overlap * chance;
    }
    return mean;
  }

  void add_paid_spin() {
    const SolvedPaidSpin solved = solve_paid_spin(
        machine_, bet_, {parts_.solves_paid_win_, parts_.solves_awards_, plan_.is_rough}, plan_.sampler.stop());
    if (solved.win_and_cap) {
      mean_ += is_return_ ? solved.win_and_cap->first : solved.win_and_cap->second;
    }
    for (const auto& [award, times] : solved.awards.value_or(std::map<AwardSize, Fraction>())) {
      if (times > 0 && plays_alone(machine_, award.feature, award.count)) {
        add_known_plays({.feature = award.feature, .count = award.count}, to_double(times));
      }
    }
    const bool is_all_known = solved.win_and_cap && solved.awards && all_play_alone(machine_, bet_);
    if (is_all_known && (plan_.is_rough || !machine_.is_capped())) {
      return;
    }
    const PlayedPart part{.kind = PlayedPart::Kind::paid_spin, .place = parts_.bet_};
    const auto sample = plan_.sampler.paid_spin(machine_, bet_, solved.win_and_cap.has_value(), plan_for(part));
    const PowerSums rest = rest_of(*sample, solved);
    mean_ += rest.sum / rest.count;
    // The rest has no sign of its own, so it is taken about its mean. A round that was never seen would add to it,
    // unless all that is left of a return is what the cap takes away.
    const Moments about_mean{.count = rest.count, .spread = spread_of(rest)};
    const Interval reach = add_error(part, *sample, about_mean, paid_ceiling(*sample, solved, is_all_known));
    const double normal_reach = confidence_z(plan_.confidence) * std::sqrt(about_mean.spread) / rest.count;
    below_ += std::pow(is_return_ && is_all_known ? reach.high : normal_reach, 2);
  }

  PowerSums rest_of(const PaidSample& sample, const SolvedPaidSpin& solved) {
    PowerSums rest;
    for (const auto& [awards, group] : sample.finished) {
      double known = 0;
      for (const AwardSize& award : solved.awards ? awards : std::vector<AwardSize>()) {
        known += play_of(award).mean();
      }
      rest.add(is_return_ ? group.wins : group.caps, 1, -known);
    }
    for (const auto& [start, count] : sample.starts) {
      const auto& [award, paid] = start;
      Play& play = play_of(award);
      const double chance = count / static_cast<double>(sample.rounds);
      play.times += solved.awards ? 0 : chance;
      const double known = (solved.win_and_cap ? value_of(paid) : 0) + (solved.awards ? play.mean() : 0);
      rest.add(add_start(play, paid, chance) - known, count);
    }
    return rest;
  }

  [[nodiscard]] Ceiling ceiling_of_wins(const WinSample& sample, UnseenSize unseen) const {
    const std::optional<double> cap = useful_cap(machine_);
    const auto largest = static_cast<double>(sample.largest);
    const double least = unseen.least_ceiling(largest, sample.total / std::max(1.0, sample.hits));
    return cap ? Ceiling{.value = *cap} : assumed_ceiling(sample.hits, largest, least);
  }

  [[nodiscard]] Ceiling paid_ceiling(const PaidSample& sample, const SolvedPaidSpin& solved, bool is_all_known) const {
    double largest_mean = 0;
    double likeliest_large_win = 0;
    for (const auto& [award, play] : plays_) {
      double large_wins = 0;
      std::ranges::for_each(play.sample->large_wins, [&](const auto& win) { large_wins += win.second; });
      largest_mean = std::max(largest_mean, play.mean());
      likeliest_large_win = std::max(likeliest_large_win, large_wins / play.values.count);
    }
    if (!is_return_) {
      const bool may_miss_caps = !all_play_alone(machine_, bet_) ||
                                 (!solved.win_and_cap && largest_spin_win(bet_.paid_spin) >= machine_.max_win);
      return {.value = may_miss_caps ? 1 : likeliest_large_win};
    }
    // If all else is known, the rest is just what the cap takes from a feature that follows a win.
    return is_all_known ? Ceiling{.value = largest_mean}
                        : ceiling_of_wins(sample, unseen_win(bet_.paid_spin) | UnseenSize{.named = largest_mean});
  }

  void add_error_of(const AwardSize& award, const Play& play) {
    if (play.sample->rounds == 0) {
      return;
    }
    PowerSums shares;
    shares.add(play.values, play.times);
    for (const auto& [win, overlap] : play.overlaps) {
      const double count = play.sample->large_wins.at(win);
      shares.add(play.times * value_of(win), -count);
      shares.add((play.times * value_of(win)) + overlap, count);
    }
    Ceiling ceiling =
        is_return_ ? ceiling_of_wins(*play.sample, unseen_win(machine_.features[award.feature])) : Ceiling{.value = 1};
    ceiling.value *= std::isfinite(ceiling.value) ? play.times : 1;
    const Moments moments{
        .count = shares.count, .sum = std::max(0.0, shares.sum), .spread = spread_of(shares), .cube_sum = shares.cubes};
    below_ += std::pow(add_error(part_of(award), *play.sample, moments, ceiling).low, 2);
  }

  static double spread_of(const PowerSums& sums) {
    return std::max(0.0, sums.squares - (sums.sum * sums.sum / sums.count));
  }

  // The parts are independent, so the squares of their intervals' reaches add up, as their variances do. It returns
  // this part's reaches, and leaves the lower one to the caller.
  Interval add_error(const PlayedPart& part, const WinSample& sample, const Moments& moments, Ceiling ceiling) {
    variance_ += moments.spread / (moments.count * moments.count);
    estimate_.sources.push_back({.part = part,
                                 .spread = std::sqrt(moments.spread / moments.count) * unit_,
                                 .ceiling = ceiling.value * unit_,
                                 .seconds_each = sample.seconds / moments.count});
    if (ceiling.is_assumed) {
      estimate_.metric.assumed_end = IntervalEnd::high;
    }
    if (!std::isfinite(ceiling.value) || (ceiling.value == 0 && moments.spread == 0)) {
      above_ += ceiling.value;
      return {};
    }
    const double mean = moments.sum / moments.count;
    const Interval interval = heavy_tail_interval(moments, ceiling.value, plan_.confidence);
    const double normal_reach = confidence_z(plan_.confidence) * std::sqrt(moments.spread) / moments.count;
    const Interval reach{.low = mean - interval.low, .high = std::max(interval.high - mean, normal_reach)};
    above_ += reach.high * reach.high;
    return reach;
  }

  const RoundParts& parts_;
  const Machine& machine_;
  const Bet& bet_;
  bool is_return_;
  double unit_;
  const Plan& plan_;
  std::map<AwardSize, Play> plays_;
  Estimate estimate_;
  double mean_ = 0;
  double variance_ = 0;
  /// The squares of how far the interval reaches.
  double below_ = 0;
  double above_ = 0;
};

bool RoundParts::suits(const Machine& machine, std::size_t bet) {
  const Bet& chosen = machine.bets[bet];
  const auto starts_one_alone = [&](const Trigger& trigger) {
    return plays_alone(machine, trigger.feature, static_cast<std::uint32_t>(std::ranges::max(trigger.awards)));
  };
  return !machine.carries(chosen) &&
         (chosen.bought ||
          (!chosen.paid_spin.script.in_use() && std::ranges::any_of(chosen.paid_spin.triggers.list, starts_one_alone)));
}

RoundParts::RoundParts(const Machine& machine, std::size_t bet, PartSampler& sampler)
    : bet_(bet), solves_feature_(machine.features.size()) {
  const Bet& chosen = machine.bets[bet];
  const auto try_feature = [&](std::size_t feature, std::uint32_t award) {
    solves_feature_[feature] = sampler.solved_feature(machine, chosen, {feature, award}, false) != nullptr;
  };
  if (chosen.bought) {
    try_feature(chosen.bought->feature, chosen.bought->count);
    return;
  }
  for (const Trigger& trigger : chosen.paid_spin.triggers.list) {
    if (const auto award = static_cast<std::uint32_t>(std::ranges::max(trigger.awards));
        award > 0 && plays_alone(machine, trigger.feature, award)) {
      try_feature(trigger.feature, award);
    }
  }
  const SolvedPaidSpin solved = solve_paid_spin(machine, chosen, {}, sampler.stop());
  solves_paid_win_ = solved.win_and_cap.has_value();
  solves_awards_ = solved.awards.has_value();
}

Estimate RoundParts::estimate(const Machine& machine, Figure figure, const Plan& plan) const {
  return Sum(*this, machine, figure, plan).estimate();
}

std::optional<Metric> chance_of_cap(const SlotGame& game, const RunPlan& plan, double confidence) {
  // A growing jackpot comes on top of the cap, so it has no bearing on these odds.
  Machine machine = game.machine();
  std::ranges::for_each(machine.jackpots, [](Jackpot& jackpot) { jackpot.must_hit_by.reset(); });
  const std::size_t bet = game.machine().place_of(game.bet());
  if (!machine.is_capped() || game.bet().bought || !RoundParts::suits(machine, bet)) {
    return std::nullopt;
  }
  try {
    // The pilot has a seed of its own, so that its luck does not decide how long it is itself played on.
    PartSampler pilot(plan.seed + 1, plan.stop, false);
    PartSampler sampler(plan.seed, plan.stop, false);
    const RoundParts parts(machine, bet, pilot);
    PartRounds rounds(static_cast<double>(plan.rounds) / 4);
    const auto estimate = [&](PartSampler& by) {
      return parts.estimate(machine, RoundParts::Figure::max_win_probability,
                            {.sampler = by, .rounds = rounds, .confidence = confidence, .threads = plan.threads});
    };
    rounds.share(estimate(pilot).sources, 2 * static_cast<double>(plan.rounds));
    return estimate(sampler).metric;
  } catch (const BlockAbandoned&) {
    return std::nullopt;
  }
}

}  // namespace longrun::slot
