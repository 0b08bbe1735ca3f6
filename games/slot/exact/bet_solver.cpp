#include "games/slot/exact/bet_solver.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "engine/support/text.hpp"
#include "games/slot/exact/exact_means.hpp"
#include "games/slot/exact/round_figures.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

SpinMeans start_of_round(const Machine& machine, const Bet& bet, SpinSolver& spins) {
  if (!bet.bought) {
    return spins.means(bet.paid_spin);
  }
  return {.wins = WinsByPay(),
          .symbol_credits = Fraction(0),
          .scatter_credits = Fraction(0),
          .awards = std::map<AwardSize, Fraction>{{sized_for(machine, AwardSize::of(*bet.bought)), 1}},
          .mean_square_bound = 0};
}

CombinationKey key_in(std::optional<std::size_t> feature, const PayKey& key) {
  return {.feature = feature, .kind = key.kind, .rule = key.rule, .count = key.count};
}

void add_combinations(const RoundPlays& round, UncappedFigures& figures) {
  std::vector<bool> lacks_wins = round.is_uncertain;
  for (const auto& [award, play] : round.plays) {
    lacks_wins[award.feature] = lacks_wins[award.feature] || !play.means.wins;
  }
  for (const auto& [award, play] : round.plays) {
    if (lacks_wins[award.feature] || !play.means.wins || !play.times) {
      continue;
    }
    for (const auto& [key, wins] : *play.means.wins) {
      CombinationFigures& sums = figures.combinations[key_in(award.feature, key)];
      add_product(sums.wins, *play.times, wins.wins);
      add_product(sums.credits, *play.times, wins.credits);
    }
  }
}

UncappedFigures uncapped_figures(const Machine& machine, const SpinMeans& paid, const RoundPlays& round) {
  UncappedFigures figures{.mean = paid.credits(),
                          .paid_scatters = paid.scatter_credits,
                          .paid_symbols = paid.symbol_credits,
                          .features = std::vector<FeatureFigures>(machine.features.size()),
                          .jackpot_wins = std::vector(machine.jackpots.size(), std::optional(Exact(0)))};
  for (const auto& [key, wins] : paid.wins.value_or(WinsByPay())) {
    figures.combinations[key_in(std::nullopt, key)] = {.wins = wins.count, .credits = wins.credits};
  }
  for (std::size_t feature = 0; feature < machine.features.size(); ++feature) {
    if (!round.is_uncertain[feature]) {
      figures.features[feature] = {.plays = Exact(0), .steps = Exact(0), .credits = Exact(0)};
    }
    for (const Prize& prize : machine.features[feature].prizes()) {
      if (prize.jackpot && round.is_uncertain[feature]) {
        figures.jackpot_wins[*prize.jackpot].reset();
      }
    }
  }
  for (const auto& [award, play] : round.plays) {
    FeatureFigures& feature = figures.features[award.feature];
    add_product(feature.plays, play.times, Exact(1));
    add_product(feature.steps, play.times, play.means.steps);
    add_product(feature.credits, play.times, play.means.credits);
    for (const auto& [jackpot, wins] : play.means.jackpots) {
      add_product(figures.jackpot_wins[jackpot], play.times, wins);
    }
  }
  std::ranges::for_each(figures.features,
                        [&](const FeatureFigures& feature) { add_product(figures.mean, feature.credits, Exact(1)); });
  add_combinations(round, figures);
  return figures;
}

std::vector<std::string> notes_on_means(const Machine& machine, const RoundPlays& round) {
  std::vector<std::string> notes;
  for (const auto& [award, play] : round.plays) {
    const std::string note = fmt::format("The feature {} has no exact return: {}.",
                                         in_quotes(machine.features[award.feature].name), play.means.obstacle);
    if (!play.means.credits && std::ranges::count(notes, note) == 0) {
      notes.push_back(note);
    }
  }
  if (round.endless) {
    notes.push_back(fmt::format("The features have no exact return: {} would start itself without end.",
                                in_quotes(machine.features[round.endless->first].name)));
  }
  return notes;
}

std::vector<std::string> unreached_features(const Machine& machine, const Bet& bet, const UncappedFigures& figures) {
  const std::vector<bool> in_reach = machine.features_in_reach(bet);
  std::vector<std::string> warnings;
  for (std::size_t feature = 0; feature < in_reach.size(); ++feature) {
    if (const std::optional<Exact>& plays = figures.features[feature].plays;
        in_reach[feature] && plays && is_zero(*plays)) {
      warnings.push_back(fmt::format("the feature {} can never start{}: what would start it has no chance of coming up",
                                     in_quotes(machine.features[feature].name),
                                     machine.bets.size() > 1 ? " on the bet " + in_quotes(bet.name) : ""));
    }
  }
  return warnings;
}

std::string why_no_distribution(const Machine& machine, const RoundPlays& round) {
  for (const auto& [award, play] : round.plays) {
    const Feature& feature = machine.features[award.feature];
    if (const Mode* mode = feature.mode(); mode != nullptr && mode->remembers()) {
      return fmt::format(", since each spin of {} depends on those before", in_quotes(feature.name));
    }
  }
  return ", since the wins are too many and various";
}

void add_missing_figures(const std::string& reason, BetFigures& figures) {
  std::vector<std::string> missing;
  for (const auto& [name, is_known] :
       {std::pair(figures.uncapped.mean ? "return after max_win" : "return", figures.mean.has_value()),
        std::pair("hit frequency", figures.hit_chance.has_value()),
        std::pair("deviation", figures.variance.has_value()),
        std::pair("win distribution", !figures.buckets.empty())}) {
    if (!is_known) {
      missing.emplace_back(name);
    }
  }
  if (missing.size() > 1) {
    missing.end()[-2] += " or " + missing.back();
    missing.pop_back();
  }
  if (!missing.empty()) {
    figures.notes.push_back(fmt::format("There is no exact {}{}. What is missing is estimated by {}.",
                                        fmt::join(missing, ", "), reason, command_words("run")));
  }
}

}  // namespace

BetFigures BetSolver::solve(const Bet& bet) {
  if (&bet == &machine_.bets.front()) {
    return *(base_ = solve_alone(bet, options_.level));
  }
  BetFigures figures = solve_alone(bet, options_.level);
  compare_with_base(bet, figures);
  return figures;
}

BetFigures BetSolver::solve_alone(const Bet& bet, SolveOptions::Level level) {
  const SpinMeans paid = start_of_round(machine_, bet, spins_);
  const RoundPlays round = solve_plays(machine_, bet, paid.awards, spins_);
  BetFigures figures{.uncapped = uncapped_figures(machine_, paid, round), .notes = notes_on_means(machine_, round)};
  if (!paid.credits()) {
    figures.notes.insert(figures.notes.begin(),
                         fmt::format("The paid spin has no exact return: {}.", spins_.obstacle(bet.paid_spin)));
  }
  figures.warnings = unreached_features(machine_, bet, figures.uncapped);
  const bool has_features = bet.bought || !bet.paid_spin.started_features().empty();
  figures.cap_matters = machine_.is_capped() && (has_features || largest_spin_win(bet.paid_spin) >= machine_.max_win);
  figures.mean = figures.cap_matters ? std::nullopt : figures.uncapped.mean;
  if (level != SolveOptions::Level::mean) {
    add_round_figures({.machine = machine_, .bet = bet, .plays = round, .spins = spins_}, level, options_.max_work,
                      figures);
  }
  const bool lacks_reason = figures.notes.empty() && level == SolveOptions::Level::distribution;
  add_missing_figures(lacks_reason ? why_no_distribution(machine_, round) : "", figures);
  return figures;
}

void BetSolver::compare_with_base(const Bet& bet, BetFigures& figures) {
  if (!base_) {
    base_ = solve_alone(machine_.bets.front(), machine_.is_capped() ? options_.level : SolveOptions::Level::mean);
  }
  if (!base_->mean) {
    return;
  }
  const double base = figures.base_mean.emplace(*base_->mean).value / static_cast<double>(machine_.bet);
  if (const double rtp = figures.mean ? figures.mean->value / static_cast<double>(bet.cost) : base;
      std::abs(rtp - base) > far_from_base) {
    figures.warnings.push_back(
        fmt::format("the bet {} returns {:.2f}%, far from the base game's {:.2f}%; check its cost", in_quotes(bet.name),
                    100 * rtp, 100 * base));
  }
}

BetFigures solve_bet(const SlotGame& game, const SolveOptions& options) {
  return BetSolver(game.machine(), options).solve(game.bet());
}

}  // namespace longrun::slot
