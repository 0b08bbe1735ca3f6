#include "games/slot/exact/round_figures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "games/slot/exact/common/exact_means.hpp"
#include "games/slot/exact/round_distribution.hpp"

namespace longrun::slot {
namespace {

// A distribution on a coarse grid is wider than the true one. It is given only if its variance is this close.
constexpr double max_widening = 0.01;

// A figure that lies between those of coarsely rounded games is given only if those are close.
constexpr double max_relative_error = 1e-4;
constexpr double max_absolute_error = 1e-7;

std::optional<Exact> if_sharp(const Exact& exact) {
  return exact.error_bound <= (max_relative_error * exact.value) + max_absolute_error ? std::optional(exact)
                                                                                      : std::nullopt;
}

bool names_feature(const Feature& feature, std::size_t named) {
  return std::ranges::count(feature.started_features(), named) > 0;
}

double variance_of(const Distribution& distribution, double mean) {
  double variance = 0;
  for (const auto& [value, probability] : distribution.point_masses) {
    variance += probability * (value - mean) * (value - mean);
  }
  return variance;
}

WinSizes win_sizes_of(const Chances<Credits>& settled, const FeatureGraph& graph) {
  std::array<std::set<Credits>, 2> sizes;
  for (std::size_t branch = 0; branch < graph.branches.size(); ++branch) {
    for (const SpinChance& win : graph.branches[branch].wins) {
      // The start's branches come first.
      sizes[branch < graph.start.size() ? 0 : 1].insert(win.credits);
    }
  }
  WinSizes all{.starts = {sizes[0].begin(), sizes[0].end()}, .steps = {sizes[1].begin(), sizes[1].end()}};
  std::ranges::for_each(settled.weights, [&](const auto& win) { all.settled.push_back(win.first); });
  return all;
}

class RoundFigures {
 public:
  RoundFigures(const SolvedBet& solved, BetFigures& figures)
      : machine_(solved.machine), bet_(solved.bet), plays_(solved.plays), spins_(solved.spins), figures_(figures) {}

  // The whole spins are solved first, since the losses and awards can then be read off them.
  void add(SolveOptions::Level level, const SolveOptions& options) {
    const std::optional<Chances<SpinWin>> all = start(WindowDetail::all);
    const std::optional<Chances<SpinWin>> awards = start(WindowDetail::awards);
    add_paid_tumbles();
    add_feature_chance(all, awards);
    if (all) {
      add_paid_wins(*all);
      add_wins(*all, level, options);
    }
    if (const std::optional<Chances<SpinWin>> losses = start(WindowDetail::losses)) {
      add_hit_chances(*losses);
    }
    if (awards) {
      const std::optional<FeatureGraph> graph = graph_of(*awards, WindowDetail::awards);
      add_chances_of_features(*awards, graph);
      figures_.variance_bound = graph && !figures_.variance ? variance_bound(*graph) : std::nullopt;
    }
  }

 private:
  std::optional<Chances<SpinWin>> start(WindowDetail detail) {
    if (!bet_.bought) {
      return spins_.wins(bet_.paid_spin, detail);
    }
    return Chances<SpinWin>{.weights = {{{.awards = {sized_for(machine_, AwardSize::of(*bet_.bought))}}, 1}}};
  }

  std::optional<FeatureGraph> graph_of(const Chances<SpinWin>& first, WindowDetail detail) {
    return plays_.endless && !first.weights.empty() ? std::nullopt
                                                    : make_feature_graph(machine_, bet_, first, detail, spins_);
  }

  // Where a length is not known, the limit on an award stands for it.
  [[nodiscard]] double length() const {
    double steps = 0;
    double longest = 0;
    double starts = 0;
    for (const auto& [award, play] : plays_.plays) {
      const double own_steps = (play.means.steps ? play.means.steps->value : max_award) +
                               static_cast<double>(award.cells > 0 ? max_cells : 0);
      steps += (play.times ? play.times->value : 1) * own_steps;
      longest = std::max(longest, own_steps);
      starts = std::max(starts, play.first_times);
    }
    return starts > 0 ? std::max(longest, steps / std::min(starts, 1.0)) : max_award;
  }

  void add_paid_tumbles() {
    if (const Chances<SpinOutcome>* outcomes =
            bet_.bought || !bet_.paid_spin.tumble.in_use() ? nullptr : spins_.outcomes(bet_.paid_spin)) {
      for (const auto& [tumbles, weight] :
           outcomes->by([](const SpinOutcome& outcome) { return outcome.result.tumbles; }).weights) {
        figures_.paid_tumbles.resize(tumbles + 1, Exact(0));
        figures_.paid_tumbles.back() = ratio(weight, outcomes->total);
      }
    }
  }

  void add_paid_wins(const Chances<SpinWin>& all) {
    if (!bet_.bought) {
      const Credits top = std::min(all.weights.rbegin()->first.credits, machine_.max_win);
      figures_.top_award = Fraction(top);
      figures_.top_award_chance = all.mean_of([&](const SpinWin& win) { return win.credits >= top; });
      figures_.paid_mean = all.mean_of([&](const SpinWin& win) { return std::min(win.credits, top); });
    }
  }

  [[nodiscard]] bool goes_on(const SpinWin& win) const { return !win.awards.empty() && win.credits < machine_.max_win; }

  void add_feature_chance(const std::optional<Chances<SpinWin>>& all, const std::optional<Chances<SpinWin>>& awards) {
    const bool may_end_at_once = machine_.is_capped() && !bet_.paid_spin.started_features().empty() &&
                                 largest_spin_win(bet_.paid_spin) >= machine_.max_win;
    if (const std::optional<Chances<SpinWin>>& first = may_end_at_once ? all : awards) {
      figures_.feature_chance = first->mean_of([&](const SpinWin& win) { return goes_on(win); });
    }
  }

  void add_hit_chances(const Chances<SpinWin>& losses) {
    figures_.paid_hit_chance = Fraction(1 - losses.sum());
    const std::optional<FeatureGraph> graph = graph_of(losses, WindowDetail::losses);
    if (const std::optional<Exact> dry = graph ? chance_of_dry_features(*graph, length()) : std::nullopt) {
      figures_.hit_chance = complement(*dry + losses.mean_of([](const SpinWin& win) { return win.awards.empty(); }));
    }
  }

  void add_chances_of_features(const Chances<SpinWin>& awards, const std::optional<FeatureGraph>& graph) {
    for (std::size_t feature = 0; feature < machine_.features.size(); ++feature) {
      const bool has_other_starts = std::ranges::any_of(plays_.plays, [&](const auto& play) {
        return play.first.feature != feature && names_feature(machine_.features[play.first.feature], feature);
      });
      const Fraction at_once = awards.mean_of([&](const SpinWin& win) { return own_spins(win.awards, feature) > 0; });
      std::optional<Exact>& chance = figures_.uncapped.features[feature].chance;
      if (at_once == 1 || (!has_other_starts && !plays_.is_uncertain[feature])) {
        chance = at_once;
      } else if (graph) {
        chance = chance_of_playing(*graph, feature, length());
      }
    }
  }

  void add_wins(Chances<SpinWin> first, SolveOptions::Level level, const SolveOptions& options) {
    const bool reaches_cap = first.weights.rbegin()->first.credits >= machine_.max_win;
    Chances<Credits> settled{.total = first.total};
    std::erase_if(first.weights, [&](const auto& entry) {
      if (!goes_on(entry.first)) {
        settled.weights[std::min(entry.first.credits, machine_.max_win)] += entry.second;
      }
      return !goes_on(entry.first);
    });
    const std::optional<FeatureGraph> graph =
        figures_.uncapped.mean || first.weights.empty() ? graph_of(first, WindowDetail::all) : std::nullopt;
    const double largest_settled = settled.weights.empty() ? 0 : static_cast<double>(settled.weights.rbegin()->first);
    if (reaches_cap) {
      figures_.largest_round = largest_settled;
    } else if (const std::optional<double> most = graph ? largest_feature_round(*graph) : std::nullopt) {
      figures_.largest_round = std::max(*most, largest_settled);
    }
    if (!graph) {
      return;
    }
    figures_.win_sizes = win_sizes_of(settled, *graph);
    if (!reaches_cap && (first.weights.empty() || figures_.largest_round.value_or(HUGE_VAL) <
                                                      std::min(static_cast<double>(machine_.max_win), 0x1p53))) {
      figures_.cap_matters = false;
      figures_.mean = figures_.uncapped.mean;
    }
    const std::optional<FeatureWins> wins = !first.weights.empty() && level == SolveOptions::Level::distribution
                                                ? FeatureWins::of(*graph, length(), options.max_work)
                                                : std::nullopt;
    if (first.weights.empty() || wins) {
      add_distribution(solve_round(machine_, settled, wins ? &*wins : nullptr, options.lists_wins),
                       is_solved_in_full(*graph, options.max_work));
    } else if (const std::optional<Moments> moments = graph_moments(*graph, length());
               moments && !figures_.cap_matters) {
      figures_.variance = not_negative(moments->back() + settled.mean_square() - (*figures_.mean * *figures_.mean));
    }
    figures_.lacks_work = figures_.buckets.empty() || figures_.distribution.point_masses.empty();
  }

  void add_distribution(RoundDistribution round, bool gives_all) {
    const auto given = [&](const Exact& exact) { return gives_all ? exact : if_sharp(exact); };
    figures_.mean = figures_.mean ? figures_.mean : given(round.mean);
    figures_.variance = figures_.mean ? given(round.variance) : std::nullopt;
    figures_.wins = std::move(round.wins);
    figures_.cap_chance = given(round.chance_of_max_win);
    if (gives_all || std::ranges::all_of(
                         round.buckets, [](const Exact& chance) { return chance.error_bound <= max_absolute_error; })) {
      figures_.buckets = std::move(round.buckets);
    }
    const double most = (round.variance.value * (1 + max_widening)) + (1e-9 * round.mean.value * round.mean.value);
    if (gives_all || (figures_.variance && variance_of(round.distribution, round.mean.value) <= most)) {
      figures_.distribution = std::move(round.distribution);
    }
  }

  struct SpinBounds {
    double mean = 0;
    double mean_square = 0;
  };

  static std::optional<SpinBounds> bounds_of(const std::vector<SpinMeans>& spins) {
    SpinBounds bounds;
    for (const SpinMeans& means : spins) {
      const std::optional<Fraction> mean = means.credits();
      if (!mean || !means.mean_square_bound) {
        return std::nullopt;
      }
      // Spins that depend on each other may all win together.
      bounds = {
          .mean = std::max(bounds.mean, mean->get_d()),
          .mean_square = std::max(bounds.mean_square, *means.mean_square_bound * static_cast<double>(spins.size()))};
    }
    return bounds;
  }

  std::optional<SpinBounds> bounds_of(std::size_t feature, const Mode& mode) {
    if (!mode.sticky_wilds.in_use()) {
      return mode.tumble.keeps || mode.multiplier_symbol.keeps ? std::nullopt : bounds_of({spins_.means(mode)});
    }
    double longest = 0;
    for (const auto& [award, play] : plays_.plays) {
      longest = award.feature == feature && play.means.steps ? std::max(longest, play.means.steps->value) : longest;
    }
    return bounds_of(spins_.sticky_means(mode, static_cast<std::size_t>(longest)));
  }

  // A round's win is what it would be if each spin won its mean, plus the spins' departures from their means. Those
  // have no correlation, and the deviation of a sum is at most the sum of the deviations. A cap can only lower it.
  std::optional<double> variance_bound(FeatureGraph graph) {
    const std::optional<SpinBounds> paid = bet_.bought ? SpinBounds() : bounds_of({spins_.means(bet_.paid_spin)});
    const std::optional<Exact>& mean = figures_.uncapped.mean;
    // A script's wins end at the cap, so they do not go with a mean from before it.
    if (!paid || !mean || (figures_.cap_matters && has_script(machine_))) {
      return std::nullopt;
    }
    std::vector<double> by_feature(machine_.features.size());
    for (const auto& [key, step] : graph.spins) {
      const auto& [feature, choice] = key;
      const std::optional<SpinBounds> bounds =
          bounds_of(feature, by_expanding_symbol(*machine_.features[feature].mode())[choice].first);
      const std::optional<Exact>& spins = figures_.uncapped.features[feature].steps;
      if (!bounds || !spins || bounds->mean >= static_cast<double>(max_round_win)) {
        return std::nullopt;
      }
      by_feature[feature] = std::max(by_feature[feature], spins->value * bounds->mean_square);
      for (const std::size_t branch : step) {
        graph.branches[branch].wins.front().credits = static_cast<Credits>(std::ceil(bounds->mean));
      }
    }
    graph.free_spins.reset();
    const std::optional<Moments> features = graph_moments(graph, length());
    if (!features) {
      return std::nullopt;
    }
    const double of_means =
        std::max(features->back().value - std::pow(mean->value - paid->mean, 2), 0.0) + features->back().error_bound;
    return std::pow(
        std::sqrt(std::accumulate(by_feature.begin(), by_feature.end(), paid->mean_square)) + std::sqrt(of_means), 2);
  }

  const Machine& machine_;
  const Bet& bet_;
  const RoundPlays& plays_;
  SpinSolver& spins_;
  BetFigures& figures_;
};

}  // namespace

void add_round_figures(const SolvedBet& solved, SolveOptions::Level level, const SolveOptions& options,
                       BetFigures& figures) {
  RoundFigures(solved, figures).add(level, options);
}

}  // namespace longrun::slot
