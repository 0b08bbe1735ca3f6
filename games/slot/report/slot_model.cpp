#include "games/slot/report/slot_model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/exact/exact_arithmetic.hpp"
#include "engine/support/text.hpp"
#include "games/slot/exact/variance_bound.hpp"
#include "games/slot/report/known_figures.hpp"
#include "games/slot/report/unsolved_reader.hpp"

namespace longrun::slot {
namespace {

template <class Value>
std::optional<Exact> in_bets(const std::optional<Value>& credits, const Machine& machine) {
  return credits ? std::optional(Exact(*credits) * ratio(1, machine.bet)) : std::nullopt;
}

std::vector<Outcome> combination_outcomes(const Solution& solution) {
  const Machine& machine = solution.machine;
  const ClassicSpin& mode = *solution.base.mode;
  const MachineWords wording = machine.words();
  std::vector<Outcome> outcomes;
  for (const auto& [combination, hits] : line_hits(mode, *mode.automaton)) {
    outcomes.push_back({.name = name_of(combination, mode.rules(), wording),
                        .pay = ratio(std::min(combination.pay, machine.max_win), machine.bet),
                        .probability = ratio(hits, solution.base.cycle),
                        .hit = combination.pay > 0});
  }
  return outcomes;
}

std::vector<Outcome> bucket_outcomes(const Solution& solution) {
  std::vector<Outcome> outcomes;
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    outcomes.push_back({.name = bucket_name(bucket), .hit = bucket > 0});
    if (solution.round && !solution.round->buckets.empty()) {
      outcomes.back().probability = solution.round->buckets[bucket];
    }
  }
  outcomes.front().pay = 0;
  return outcomes;
}

Measure return_measure(const Solution& solution) {
  const Fraction unit = ratio(1, solution.machine.bet);
  Measure rtp{.name = "rtp",
              .label = "Return",
              .style = Style::percent,
              .sum = win_sum,
              .square_sum = win_square_sum,
              .unit = unit,
              .mean = in_bets(solution.mean(), solution.machine)};
  if (solution.round) {
    rtp.variance = solution.round->variance * Exact(unit * unit);
    rtp.distribution = solution.round->distribution;
  } else if (const std::optional<double> bound = variance_bound(solution)) {
    rtp.variance_bound = *bound * to_double(unit * unit);
  }
  return rtp;
}

std::vector<Measure> event_measures(const Solution& solution, const std::vector<Outcome>& outcomes) {
  const auto event = [](const char* name, const char* label, std::size_t sum) {
    return Measure{.name = name, .label = label, .style = Style::percent, .is_event = true, .sum = sum};
  };
  Measure hits = event("hit_frequency", "Hit frequency", 0);
  std::ranges::transform(outcomes, std::back_inserter(hits.by_outcome),
                         [](const Outcome& outcome) { return outcome.hit ? 1 : 0; });
  // Without free spins it is the hit frequency again, so it has no label, and people are not shown it.
  Measure base_hits = event("base_hit_frequency", solution.free ? "Paid-spin hit frequency" : "", base_hit_sum);
  Measure features = event("feature_frequency", "Free-spin frequency", feature_sum);
  if (solution.round) {
    hits.mean = complement(solution.round->chance_of_nothing);
  }
  if (const std::optional<SpinDistribution>& distribution = solution.base.distribution) {
    base_hits.mean = distribution->mean_of([](const WeightedResult& result) { return result.credits > 0 ? 1 : 0; });
    features.mean = distribution->mean_of([&](const WeightedResult& result) {
      return result.award > 0 && result.credits < solution.machine.max_win ? 1 : 0;
    });
  } else if (!solution.machine.is_capped()) {
    features.mean = solution.trigger_chance();
  }
  return solution.free ? std::vector{hits, base_hits, features} : std::vector{hits, base_hits};
}

class Figures {
 public:
  explicit Figures(const Solution& solution) : solution_(solution), machine_(solution.machine) {
    add_return_split();
    if (solution.free && solution.trigger_chance() > 0) {
      add_feature(*solution.free);
    }
    add_extremes();
    add("bet", "Bet, in credits", machine_.bet % machine_.credit == 0 ? Style::count : Style::number,
        ratio(machine_.bet, machine_.credit));
    add("cycle", "Cycle", Style::count, Fraction(solution.base.cycle));
    if (solution.free) {
      add("free_spin_cycle", "Free-spin cycle", Style::count, Fraction(solution.free->cycle));
    }
  }

  [[nodiscard]] const std::vector<Metric>& metrics() const { return metrics_; }
  [[nodiscard]] const std::vector<ReturnSource>& return_sources() const { return sources_; }

 private:
  void add(const char* name, std::string label, Style style, const std::optional<Exact>& exact) {
    metrics_.push_back({.name = name, .label = std::move(label), .style = style, .exact = exact});
  }

  void add_source(const char* name, const char* label, const std::optional<Exact>& share) {
    add(name, label, Style::percent, share);
    sources_.push_back({.label = label, .share = share});
  }

  void add_return_split() {
    const std::optional<Exact> paid = in_bets(solution_.base.mean_win(), machine_);
    const std::optional<Exact> scatters = in_bets(solution_.base.mean_win(Combination::Kind::scatter), machine_);
    add_source("line_rtp", machine_.base().ways.in_use() ? "Return from ways" : "Return from lines",
               paid && scatters ? std::optional(*paid - *scatters) : std::nullopt);
    add_source("scatter_rtp", "Return from scatters", scatters);
    add_source("free_spin_rtp", "Return from free spins",
               solution_.free ? in_bets(solution_.free->mean_win(), machine_) : Exact(0));
    if (!solution_.free) {
      metrics_.back().label.clear();
    }
    if (machine_.is_capped()) {
      const std::optional<Exact> before = in_bets(solution_.mean_before_cap(), machine_);
      const std::optional<Exact> after = in_bets(solution_.mean(), machine_);
      const std::optional<Exact> cut = before && after ? std::optional(not_negative(*before - *after)) : std::nullopt;
      add("max_win_cut", "Return cut by max_win", Style::percent, cut);
      sources_.push_back({.label = metrics_.back().label, .share = cut ? std::optional(-*cut) : std::nullopt});
    }
  }

  void add_feature(const ModeSolution& free) {
    const Fraction odds = 1 / solution_.trigger_chance();
    const std::string before_cap = machine_.is_capped() ? ", before max_win" : "";
    const std::optional<Exact> win = in_bets(free.mean_win(), machine_);
    add("feature_odds", "Free spins are awarded", Style::odds, odds);
    add("feature_mean_spins", "Mean free spins" + before_cap, Style::number, Fraction(free.spins_a_round * odds));
    add("feature_mean_win", "Mean free-spin win in bets" + before_cap, Style::number,
        win ? std::optional(*win * odds) : std::nullopt);
  }

  void add_extremes() {
    const std::optional<RoundDistribution>& round = solution_.round;
    add("below_stake_probability", "Less than the stake comes back", Style::percent,
        round && !round->buckets.empty() ? std::optional(round->buckets[0] + round->buckets[1]) : std::nullopt);
    std::optional<Fraction> top;
    std::optional<Exact> top_odds;
    if (const std::optional<SpinDistribution>& distribution = solution_.base.distribution) {
      const std::uint64_t credits = std::min(distribution->results.back().credits, machine_.max_win);
      top = credits;
      top_odds = Fraction(
          1 / distribution->mean_of([&](const WeightedResult& result) { return result.credits >= credits ? 1 : 0; }));
    }
    add("top_award", solution_.free ? "Best whole screen of a paid spin, in bets" : "Best whole screen, in bets",
        Style::number, in_bets(top, machine_));
    add("top_award_odds", "Odds of the best whole screen", Style::odds, top_odds);
    if (machine_.is_capped()) {
      const Known chance = round ? Known(round->chance_of_max_win) : std::nullopt;
      add("max_win_probability", "A round reaches max_win", Style::percent, chance);
      add("max_win_odds", "Odds of max_win", Style::odds, divided(Exact(1), chance));
    }
  }

  const Solution& solution_;
  const Machine& machine_;
  std::vector<Metric> metrics_;
  std::vector<ReturnSource> sources_;
};

std::vector<std::string> missing_figures(const Solution& solution) {
  if (!solution.mean_before_cap()) {
    return {
        "The patterns overlap in too many ways to count their hits, so there is no exact return, hit frequency, "
        "deviation or distribution."};
  }
  if (!solution.round) {
    return {
        fmt::format("Too many different sets of wins stay open between reels to solve this game in full, so there is "
                    "no exact {}hit "
                    "frequency, deviation or distribution. A simulation estimates them.",
                    solution.machine.is_capped() ? "return after max_win, " : "")};
  }
  if (solution.round->buckets.empty()) {
    return {
        "The free spins' wins come in too many sizes for an exact distribution in buckets. A simulation estimates it."};
  }
  return {};
}

}  // namespace

std::string bucket_name(std::size_t bucket) {
  if (bucket < 2) {
    return bucket == 0 ? "No win" : "Under 1 bet";
  }
  const std::string start = with_commas(bucket_edges.at(bucket - 2));
  return bucket + 1 == bucket_count
             ? start + " bets or more"
             : fmt::format("{} to under {} bets", start, with_commas(bucket_edges.at(bucket - 1)));
}

Model make_slot_model(const Solution& solution) {
  const bool by_combination = solution.game.counts_combinations();
  Model model{.outcomes = by_combination ? combination_outcomes(solution) : bucket_outcomes(solution)};
  for (const Outcome& outcome : model.outcomes) {
    model.outcome_scheme += outcome.name + '\n';
  }
  model.measures = event_measures(solution, model.outcomes);
  model.measures.insert(model.measures.begin(), return_measure(solution));
  const Figures figures(solution);
  model.figures = figures.metrics();
  model.return_sources = figures.return_sources();
  model.win_unit = ratio(1, solution.machine.bet);
  if (!solution.round) {
    model.reader = make_unsolved_reader(solution.game);
  }
  model.notes = missing_figures(solution);
  return model;
}

}  // namespace longrun::slot
