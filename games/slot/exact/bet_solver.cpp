#include "games/slot/exact/bet_solver.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/exact/common/exact_means.hpp"
#include "games/slot/exact/round_figures.hpp"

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
  return {.feature = feature, .level = key.level, .kind = key.kind, .rule = key.rule, .count = key.count};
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

void add_prize_returns(const RoundPlays& round, UncappedFigures& figures) {
  for (const auto& [award, play] : round.plays) {
    if (!figures.features[award.feature].credits || !play.times) {
      continue;
    }
    for (const auto& [place, won] : play.means.by_prize) {
      CombinationFigures& sums = figures.prize_returns[{award.feature, place}];
      add_product(sums.wins, *play.times, won.wins);
      add_product(sums.credits, *play.times, won.credits);
    }
  }
  std::erase_if(figures.prize_returns, [](const auto& entry) { return is_zero(entry.second.wins); });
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
    for (const auto& [pay, wins] : play.means.prizes) {
      add_product(figures.prizes[award.feature].try_emplace(pay, Exact(0)).first->second, play.times, wins);
    }
    for (const auto& [jackpot, wins] : play.means.jackpots) {
      add_product(figures.jackpot_wins[jackpot], play.times, wins);
    }
  }
  std::ranges::for_each(figures.features,
                        [&](const FeatureFigures& feature) { add_product(figures.mean, feature.credits, Exact(1)); });
  add_combinations(round, figures);
  add_prize_returns(round, figures);
  return figures;
}

void add_spin_hits(const SolvedBet& solved, const SpinMeans& paid, UncappedFigures& figures) {
  figures.spin_hits[std::nullopt] = paid.hits;
  for (const auto& [award, play] : solved.plays.plays) {
    const Mode* mode = solved.machine.features[award.feature].mode();
    if (mode != nullptr && play.means.wins && !mode->remembers() && !mode->meter.in_use() &&
        !mode->expanding_symbol.in_use()) {
      figures.spin_hits.try_emplace(award.feature, solved.spins.means(*mode).hits);
    }
  }
}

// A cap ends a round, so the figures without it hold only if it does not matter. But if there is only one feature, it
// wins all that the paid spin does not.
void add_parts_after_cap(const SolvedBet& solved, BetFigures& figures) {
  const UncappedFigures& uncapped = figures.uncapped;
  if (!figures.cap_matters || solved.bet.bought || largest_spin_win(solved.bet.paid_spin) <= solved.machine.max_win) {
    figures.paid_mean = plus(uncapped.paid_symbols, uncapped.paid_scatters);
  }
  figures.features = figures.cap_matters ? std::vector<FeatureFigures>(uncapped.features.size()) : uncapped.features;
  const std::vector<std::size_t> in_reach = solved.machine.reachable_features(solved.bet);
  if (figures.cap_matters && in_reach.size() == 1) {
    const std::size_t place = in_reach.front();
    const FeatureFigures& whole = uncapped.features[place];
    const bool starts_once =
        whole.plays && whole.chance && whole.plays->fraction && whole.plays->fraction == whole.chance->fraction;
    figures.features[place] = {.chance = figures.feature_chance,
                               .plays = starts_once ? figures.feature_chance : std::nullopt,
                               .credits = reduced_by(figures.mean, figures.paid_mean)};
  }
}

std::vector<std::string> unreached_features(const Machine& machine, const Bet& bet, const UncappedFigures& figures) {
  std::vector<std::string> warnings;
  for (const std::size_t feature : machine.reachable_features(bet)) {
    // The best play or a script's rule may pass a feature by, though a player can take it.
    if (const Known& plays = figures.features[feature].plays; plays && is_zero(*plays) && !machine.has_choices()) {
      warnings.push_back(fmt::format("the feature {} can never start{}: what would start it has no chance of coming up",
                                     in_quotes(machine.features[feature].name),
                                     machine.bets.size() > 1 ? " on the bet " + in_quotes(bet.name) : ""));
    }
  }
  return warnings;
}

void warn_of_endless_spins(const SolvedBet& solved, std::vector<std::string>& warnings) {
  for (const auto& [whole_mode, name] : spins_in_reach(solved.machine, solved.bet)) {
    for (const auto& [mode, chance] : by_expanding_symbol(*whole_mode)) {
      if (const std::string& error = solved.spins.limit_error(mode); !error.empty()) {
        warnings.push_back(fmt::format("the {} can stop a run with an error: {}", name, error));
        break;
      }
    }
  }
}

}  // namespace

const Mode& mode_of(const Machine& machine, const Bet& bet, const CombinationKey& key) {
  return key.feature ? *machine.features[*key.feature].mode(key.level) : bet.paid_spin;
}

std::string source_of(const Machine& machine, const CombinationKey& key) {
  return (key.feature ? in_quotes(machine.features[*key.feature].name) : "Paid spin") +
         (key.level > 0 ? fmt::format(" from level {}", key.level) : "");
}

std::vector<NamedSpin> spins_in_reach(const Machine& machine, const Bet& bet) {
  std::vector<NamedSpin> spins;
  if (!bet.bought) {
    spins.push_back({&bet.paid_spin, "paid spin"});
  }
  for (const std::size_t place : machine.reachable_features(bet)) {
    for (std::size_t level = 0; const Mode* mode : machine.features[place].modes()) {
      spins.push_back({mode, "feature " + source_of(machine, {.feature = place, .level = level++})});
    }
  }
  return spins;
}

BetFigures BetSolver::solve(const Bet& bet) {
  if (&bet == &machine_.bets.front()) {
    return *(base_ = solve_alone(bet, options_.level));
  }
  BetFigures figures = solve_alone(bet, options_.level);
  if (!base_) {
    base_ = solve_alone(machine_.bets.front(), machine_.is_capped() ? options_.level : SolveOptions::Level::mean);
  }
  figures.base_mean = base_->mean;
  return figures;
}

BetFigures BetSolver::solve_alone(const Bet& bet, SolveOptions::Level level) {
  const SpinMeans paid = start_of_round(machine_, bet, spins_);
  const RoundPlays round = solve_plays(machine_, bet, paid.awards, spins_);
  const SolvedBet solved{.machine = machine_, .bet = bet, .plays = round, .spins = spins_};
  BetFigures figures{.uncapped = uncapped_figures(machine_, paid, round)};
  add_spin_hits(solved, paid, figures.uncapped);
  figures.warnings = unreached_features(machine_, bet, figures.uncapped);
  if (!bet.bought && bet.paid_spin.script.in_use()) {
    const ScriptFigures& script = spins_.script(bet.paid_spin);
    figures.uncapped.prizes[std::nullopt][script.top_prize] = script.top_prize_wins;
  }
  const bool has_features = bet.bought || !bet.paid_spin.started_features().empty();
  figures.cap_matters = machine_.is_capped() && (has_features || largest_spin_win(bet.paid_spin) >= machine_.max_win);
  figures.mean = figures.cap_matters ? std::nullopt : figures.uncapped.mean;
  if (level != SolveOptions::Level::mean) {
    add_round_figures(solved, level, options_, figures);
  }
  add_parts_after_cap(solved, figures);
  const std::size_t other_warnings = figures.warnings.size();
  warn_of_endless_spins(solved, figures.warnings);
  note_missing_figures(solved, options_, figures.warnings.size() == other_warnings, figures);
  add_carried_figures(solved, level, figures);
  return figures;
}

BetFigures solve_bet(const SlotGame& game, const SolveOptions& options) {
  return BetSolver(game.machine(), options).solve(game.bet());
}

}  // namespace longrun::slot
