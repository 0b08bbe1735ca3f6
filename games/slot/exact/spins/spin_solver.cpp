#include "games/slot/exact/spins/spin_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "games/slot/exact/windows/window_means.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

// More would take years.
constexpr std::uint64_t max_enumerated_cycle = 1'000'000'000'000'000;
constexpr std::size_t max_script_awards = 64;

// The return matters most, so it is given more than the other figures, and enough for any usual game.
std::uint64_t work_for_means(const SolveOptions& options) {
  return std::max<std::uint64_t>(2 * std::min(options.max_work, UINT64_MAX / 2), 400'000'000);
}

template <class... More>
bool is_known_with(const Mode& mode) {
  return mode.uses_only<Reels, Heights, Paytable, Mystery, Ways, PayAnywhere, Lines, Patterns, Scatters,
                        ExpandingSymbol, MultiplierSymbol, Wilds, ExpandingWilds, SpinMultiplier, Triggers,
                        IndependentCells, TopRow, SplitSymbols, Cash, Meter, More...>() &&
         work_of_landings(mode);
}

// Whether the first window settles this detail of the spin.
bool is_swept(const Mode& mode, WindowDetail detail) {
  if (detail == WindowDetail::losses) {
    return is_known_with<Tumble, RefillStrips, CellMultipliers>(mode) &&
           !(mode.tumble.counts_each_window && mode.triggers.in_use());
  }
  if (detail == WindowDetail::awards) {
    return is_known_with<Clusters, CellMultipliers>(mode);
  }
  return is_known_with<>(mode);
}

// It is empty if the reels can be solved one by one.
std::string_view why_enumerated(const Mode& mode) {
  if (mode.tumble.in_use() || mode.clusters.in_use()) {
    return mode.tumble.in_use() ? "it tumbles" : "it pays by clusters";
  }
  if (mode.modifiers.in_use()) {
    return "it has modifiers";
  }
  return mode.cell_multipliers.in_use() ? "it has cell multipliers" : "";
}

// Leaves out what cannot change the symbols that scatters, triggers and a meter count.
Mode as_counted(Mode mode) {
  if (mode.tumble.in_use() || mode.meter.in_use()) {
    return mode;
  }
  const SymbolSet counted =
      mode.modifiers.spared | (mode.mystery.symbol ? SymbolSet().set(*mode.mystery.symbol) : SymbolSet());
  const auto leaves_counts = [&](const auto& kind) {
    if constexpr (requires { kind.symbol.entries(); }) {
      return (drawn_symbols(kind.symbol) & counted).none();
    } else {
      return false;
    }
  };
  if (std::ranges::all_of(mode.modifiers.list,
                          [&](const Modifier& modifier) { return std::visit(leaves_counts, modifier.kind); })) {
    mode.modifiers = {};
  }
  mode.cell_multipliers = {};
  return mode;
}

// A core plays about this many windows a second. The advice may not depend on the machine, so it names only a unit.
std::string time_to_enumerate(const Integer& windows) {
  constexpr double windows_a_second = 1e7;
  constexpr double day = 86400;
  for (const auto& [seconds, unit] :
       {std::pair(365 * day, "years"), {30 * day, "months"}, {day, "days"}, {3600.0, "hours"}, {60.0, "minutes"}}) {
    if (windows.get_d() / windows_a_second >= 2 * seconds) {
      return fmt::format(", which takes {} on one core", unit);
    }
  }
  return "";
}

// Spins that differ in these alone have the same outcomes.
Mode without_multipliers(Mode mode) {
  mode.multiplier = {};
  mode.tumble.keeps = false;
  mode.multiplier_symbol.keeps = false;
  mode.multiplier_symbol.values = mode.multiplier_symbol.in_use() ? Drawn(1) : Drawn();
  mode.cash.multiplier = 1;
  mode.sticky_wilds = {};
  return mode;
}

Credits symbol_credits_of(const SpinOutcome& outcome) {
  return (outcome.result.credits - outcome.result.scatter_credits) / std::max(outcome.multiplier_symbols, 1U);
}

Fraction credits_of(const WinsByPay& wins, bool of_scatters) {
  Fraction credits;
  for (const auto& [key, means] : wins) {
    credits += Combination{.kind = key.kind}.counts_as_scatter() == of_scatters ? means.credits : 0;
  }
  return credits;
}

std::map<AwardSize, Fraction> awards_in(const Chances<SpinOutcome>& outcomes) {
  std::map<AwardSize, Fraction> awards;
  for (const auto& [won, weight] : outcomes.by([](const SpinOutcome& outcome) { return outcome.awards; }).weights) {
    std::ranges::for_each(
        won, [&, chance = ratio(weight, outcomes.total)](const AwardSize& award) { awards[award] += chance; });
  }
  return awards;
}

double mean_square_of(const Drawn& drawn) { return chances_of(drawn).mean_square().get_d(); }

// Fills in what a spin with one window has, before its own multiplier. `solver` is null if it pays by clusters.
SpinMeans window_means(const Machine& machine, const Mode& mode, const WindowMeans* solver,
                       std::span<const Landing> landings, WorkBudget& budget) {
  SpinMeans means{.scatter_credits = credits_of(scatter_wins(mode, landings, budget), true),
                  .awards = mean_awards(machine, mode, landings, budget)};
  if (budget.is_spent()) {
    return {};
  }
  if (const std::optional<WindowWins> found = solver != nullptr ? solver->wins(landings, budget) : std::nullopt) {
    means.wins = found->wins;
    means.hits = found->hits;
    if (!mode.multiplier_symbol.in_use()) {
      means.symbol_credits = credits_of(found->wins, false);
      means.mean_square_bound = found->mean_square_bound;
    }
  }
  return means;
}

// The same for a mode that `is_solved_by_symbol`.
SpinMeans means_by_symbol(const Machine& machine, const Mode& mode, WorkBudget& budget) {
  const std::vector<Landing> landings = landings_of(mode);
  SpinMeans means = window_means(machine, mode, nullptr, landings, budget);
  WinsByPay wins = scatter_wins(mode, landings, budget);
  double root_mean_square = 0;
  Mode alone = mode;
  for (std::size_t rule = 0; rule < mode.pays.rows.size(); ++rule) {
    alone.pays.rows = {mode.pays.rows[rule]};
    const std::optional<std::uint64_t> work = work_of_landings(alone);
    const std::optional<WindowWins> found =
        work && budget.spend(*work / 4) ? WindowMeans(alone, machine.symbols.size()).wins(landings_of(alone), budget)
                                        : std::nullopt;
    if (!found) {
      return means;
    }
    for (const auto& [key, won] : found->wins) {
      if (key.kind == Combination::Kind::run) {
        wins[{.kind = key.kind, .rule = rule, .count = key.count}] = won;
      }
    }
    root_mean_square += std::sqrt(found->mean_square_bound);
  }
  if (!mode.multiplier_symbol.in_use()) {
    means.symbol_credits = credits_of(wins, false);
    means.mean_square_bound = root_mean_square * root_mean_square;
  }
  means.wins = std::move(wins);
  return means;
}

void add_outcome_means(const Mode& mode, const Chances<SpinOutcome>& outcomes, SpinMeans& means) {
  const Fraction value = chances_of(mode.multiplier_symbol.values).mean();
  const auto symbol_credits = [&](bool are_multiplied) {
    return outcomes.mean_of([&](const SpinOutcome& outcome) {
      return (outcome.multiplier_symbols > 0) == are_multiplied
                 ? outcome.result.credits - outcome.result.scatter_credits
                 : 0;
    });
  };
  means.symbol_credits = symbol_credits(false) + (value * symbol_credits(true));
  means.scatter_credits = outcomes.mean_of([](const SpinOutcome& outcome) { return outcome.result.scatter_credits; });
  means.awards = awards_in(outcomes);
  const Fraction mean_square = outcomes.mean_of(
      [](const SpinOutcome& outcome) -> Integer { return Integer(outcome.result.credits) * outcome.result.credits; });
  means.mean_square_bound = mean_square.get_d() * std::max(1.0, mean_square_of(mode.multiplier_symbol.values));
  if (mode.cash.collectors.any()) {
    const CollectorMeans collected =
        collector_means(mode.cash, outcomes.by([](const SpinOutcome& outcome) { return outcome.collection; }));
    *means.scatter_credits += collected.credits;
    means.mean_square_bound = std::pow(std::sqrt(*means.mean_square_bound) + std::sqrt(collected.mean_square), 2);
    if (means.wins) {
      means.wins->insert(collected.wins.begin(), collected.wins.end());
    }
  }
}

SpinMeans with_spin_multiplier(SpinMeans means, const Drawn& multiplier) {
  const Fraction factor = chances_of(multiplier).mean();
  for (std::optional<Fraction>* credits : {&means.symbol_credits, &means.scatter_credits}) {
    if (*credits) {
      **credits *= factor;
    }
  }
  if (means.wins) {
    std::ranges::for_each(*means.wins, [&](auto& entry) { entry.second.credits *= factor; });
  }
  if (means.mean_square_bound) {
    *means.mean_square_bound *= mean_square_of(multiplier);
  }
  return means;
}

Credits credits_won(const SpinOutcome& outcome) { return outcome.result.credits; }
Credits credits_won(const SpinWin& win) { return win.credits; }

SpinOutcome without_wins(const SpinOutcome& outcome) {
  return {.result = {.metered = outcome.result.metered}, .awards = outcome.awards};
}
SpinWin without_wins(const SpinWin& win) { return {.awards = win.awards}; }

// Keeps the spins that lose, or all of them without their wins.
template <class Result>
Chances<Result> in_detail(const Chances<Result>& all, WindowDetail detail) {
  Chances<Result> some{.total = all.total};
  for (const auto& [result, weight] : all.weights) {
    if (detail == WindowDetail::awards || credits_won(result) == 0) {
      some.weights[detail == WindowDetail::awards ? without_wins(result) : result] += weight;
    }
  }
  return some;
}

Chances<SpinWin> with_multiplier_symbols(const Chances<SpinOutcome>& outcomes, const Drawn& values,
                                         WorkBudget& budget) {
  const auto multiplied = [](SpinOutcome outcome, std::uint64_t sum) {
    const Credits credits = saturated_product(symbol_credits_of(outcome), std::max<std::uint64_t>(sum, 1));
    return SpinOutcome{.result = {.credits = saturated_sum(credits, outcome.result.scatter_credits)},
                       .awards = std::move(outcome.awards)};
  };
  return joined_with_sums(outcomes, std::mem_fn(&SpinOutcome::multiplier_symbols), chances_of(values), budget,
                          multiplied)
      .by([](const SpinOutcome& outcome) {
        return SpinWin{.credits = outcome.result.credits, .awards = outcome.awards};
      });
}

}  // namespace

AwardSize award_of(const Machine& machine, const CarriedMeter& meter) {
  return sized_for(machine, {.feature = meter.feature, .count = meter.award});
}

SpinSolver::SolvedSpin& SpinSolver::known(const Mode& mode) {
  const auto found = std::ranges::find(known_, mode, &SolvedSpin::mode);
  return found != known_.end() ? *found : known_.emplace_back(SolvedSpin{.mode = mode});
}

const SpinMeans& SpinSolver::means(const Mode& mode) {
  SolvedSpin& spin = known(mode);
  if (!spin.means && mode.script.in_use()) {
    const std::optional<ScriptFigures::Means>& means = script(mode).means;
    spin.means = means ? SpinMeans{.symbol_credits = means->credits, .scatter_credits = 0, .awards = means->awards}
                       : SpinMeans();
  } else if (!spin.means && mode.carried_meter.in_use()) {
    solve_with_meter(spin);
  } else if (!spin.means) {
    spin.means = with_spin_multiplier(solve_means(mode), mode.multiplier.value);
  }
  return *spin.means;
}

void SpinSolver::solve_with_meter(SolvedSpin& spin) {
  SpinMeans found = means(only_counting(spin.mode));
  const Chances<SpinOutcome>* counted = outcomes(only_counting(spin.mode), WindowDetail::awards);
  spin.meter = counted != nullptr ? MeterChances::of(*counted, spin.mode.carried_meter.at) : std::nullopt;
  if (spin.meter && found.awards) {
    (*found.awards)[award_of(machine_, spin.mode.carried_meter)] +=
        ratio(spin.meter->scale, spin.meter->rounds_to_rise.back());
  } else {
    found.awards.reset();
  }
  spin.means = std::move(found);
}

const std::optional<MeterChances>& SpinSolver::meter(const Mode& mode) {
  means(mode);
  return known(mode).meter;
}

const Chances<SpinOutcome>* SpinSolver::outcomes_with_meter(const Mode& mode, WindowDetail detail) {
  const std::optional<MeterChances>& chances = meter(mode);
  const Chances<SpinOutcome>* counted = chances ? outcomes(only_counting(mode), detail) : nullptr;
  if (!chances || counted == nullptr) {
    return nullptr;
  }
  std::optional<Chances<SpinOutcome>>& found = known(mode).outcomes[detail];
  return found ? &*found : &found.emplace(chances->outcomes(*counted, award_of(machine_, mode.carried_meter)));
}

const ScriptFigures& SpinSolver::script(const Mode& mode, std::uint32_t award) {
  std::map<std::uint32_t, ScriptFigures>& by_award = known(mode).script_by_award;
  if (!by_award.contains(award)) {
    // One award without figures leaves the feature without them, so no time is spent on others.
    const auto failed = std::ranges::find_if(by_award, [](const auto& entry) { return !entry.second.means; });
    if (failed != by_award.end()) {
      return failed->second;
    }
    by_award[award] = by_award.size() < max_script_awards
                          ? solve_script(machine_, mode, award, options_)
                          : ScriptFigures{.obstacle = "it is started with too many different awards"};
    lacks_work_ = lacks_work_ || !by_award[award].wins;
  }
  return by_award[award];
}

SpinMeans SpinSolver::solve_means(const Mode& mode) {
  SpinMeans means;
  if (is_known_with<Clusters, StickyWilds>(mode)) {
    WorkBudget budget(work_for_means(options_));
    const bool counts_hits = options_.level == SolveOptions::Level::distribution;
    const auto solver =
        mode.clusters.in_use() ? nullptr : std::make_unique<WindowMeans>(mode, machine_.symbols.size(), counts_hits);
    means = is_solved_by_symbol(mode) ? means_by_symbol(machine_, mode, budget)
                                      : window_means(machine_, mode, solver.get(), landings_of(mode), budget);
    lacks_work_ = lacks_work_ || budget.is_spent();
  } else {
    means.awards = awards(mode);
    means.scatter_credits = scatter_credits(mode);
  }
  if (const Chances<SpinOutcome>* all = means.symbol_credits ? nullptr : outcomes(mode)) {
    means.wins = means.wins ? means.wins : known(without_multipliers(mode)).enumerated_wins;
    add_outcome_means(mode, *all, means);
  }
  return means;
}

// This is for a spin whose other wins cannot be solved reel by reel.
std::optional<Fraction> SpinSolver::scatter_credits(const Mode& mode) {
  if (mode.cash.collectors.any()) {
    return std::nullopt;
  }
  if (std::ranges::all_of(mode.scatters.list,
                          [](const Scatter& scatter) { return std::ranges::max(scatter.pays) == 0; })) {
    return Fraction(0);
  }
  const Mode counted = as_counted(mode);
  if (!is_known_with<Clusters, StickyWilds>(counted)) {
    return std::nullopt;
  }
  WorkBudget budget(work_for_means(options_));
  const Fraction credits = credits_of(scatter_wins(counted, landings_of(counted), budget), true);
  return budget.is_spent() ? std::nullopt : std::optional(credits);
}

std::optional<std::map<AwardSize, Fraction>> SpinSolver::awards(const Mode& whole_mode) {
  if (whole_mode.carried_meter.in_use()) {
    return means(whole_mode).awards;
  }
  const Mode mode = as_counted(whole_mode);
  if (!is_known_with<Clusters, StickyWilds>(mode)) {
    const Chances<SpinOutcome>* found = outcomes(mode, WindowDetail::awards);
    return found != nullptr ? std::optional(awards_in(*found)) : std::nullopt;
  }
  WorkBudget budget(work_for_means(options_));
  const std::map<AwardSize, Fraction> found = mean_awards(machine_, mode, landings_of(mode), budget);
  lacks_work_ = lacks_work_ || budget.is_spent();
  return budget.is_spent() ? std::nullopt : std::optional(found);
}

std::vector<SpinMeans> SpinSolver::sticky_means(const Mode& mode, std::size_t spins) {
  std::vector<SpinMeans>& by_spin = known(mode).sticky_means;
  const bool has_failed = !by_spin.empty() && !by_spin.back().awards;
  if (by_spin.size() < spins && !has_failed && is_known_with<Clusters, StickyWilds>(mode)) {
    by_spin.clear();
    WorkBudget budget(work_for_means(options_));
    const auto solver = mode.clusters.in_use() ? nullptr : std::make_unique<WindowMeans>(mode, machine_.symbols.size());
    for (StickyLandings landings(mode); by_spin.size() < spins;) {
      by_spin.push_back(budget.is_spent() ? SpinMeans()
                                          : window_means(machine_, mode, solver.get(), landings.next(budget), budget));
      by_spin.back() = with_spin_multiplier(by_spin.back(), mode.multiplier.value);
    }
    lacks_work_ = lacks_work_ || budget.is_spent();
  }
  std::vector<SpinMeans> first = by_spin;
  first.resize(spins);
  return first;
}

const Chances<SpinOutcome>* SpinSolver::outcomes(const Mode& mode, WindowDetail detail) {
  if (mode.script.in_use()) {
    return nullptr;
  }
  if (mode.carried_meter.in_use()) {
    return outcomes_with_meter(mode, detail);
  }
  SolvedSpin& spin = known(without_multipliers(detail == WindowDetail::awards ? as_counted(mode) : mode));
  if (!spin.outcomes.contains(detail)) {
    spin.outcomes[detail] = solve_outcomes(spin, detail);
  }
  const std::optional<Chances<SpinOutcome>>& found = spin.outcomes[detail];
  return found ? &*found : nullptr;
}

std::optional<Chances<SpinOutcome>> SpinSolver::solve_outcomes(SolvedSpin& spin, WindowDetail detail) {
  if (detail == WindowDetail::awards && !spin.mode.triggers.in_use() && !spin.mode.meter.in_use()) {
    return Chances<SpinOutcome>{.weights = {{SpinOutcome(), 1}}};
  }
  const bool has_all = spin.outcomes.contains(WindowDetail::all) && spin.outcomes[WindowDetail::all];
  if (is_swept(spin.mode, detail) && !has_all) {
    if (std::optional<Chances<SpinOutcome>> same =
            detail == WindowDetail::all ? known_with_triggers(spin.mode) : std::nullopt) {
      return same;
    }
    // A spin that tumbles keeps its other figures when its enumeration is stopped.
    const bool may_stop = detail != WindowDetail::awards && !spin.mode.tumble.in_use();
    WorkBudget budget(options_.max_work, may_stop ? options_.stop : std::stop_token());
    std::optional<Chances<SpinOutcome>> swept = window_outcomes(machine_, spin.mode, detail, budget);
    lacks_work_ = lacks_work_ || !swept;
    return swept;
  }
  if (detail == WindowDetail::all) {
    return enumerated_outcomes(spin);
  }
  const Chances<SpinOutcome>* all = outcomes(spin.mode);
  return all != nullptr ? std::optional(in_detail(*all, detail)) : std::nullopt;
}

// Free spins are often the paid spin without its triggers, and need no sweep of their own.
std::optional<Chances<SpinOutcome>> SpinSolver::known_with_triggers(const Mode& mode) const {
  for (const SolvedSpin& other : known_) {
    Mode bare = other.mode;
    bare.triggers = {};
    if (const auto all = other.outcomes.find(WindowDetail::all);
        all != other.outcomes.end() && all->second && bare == mode) {
      return all->second->by([](SpinOutcome outcome) {
        outcome.awards.clear();
        return outcome;
      });
    }
  }
  return std::nullopt;
}

void SpinSolver::give_up_enumeration(SolvedSpin& spin, const Integer& cycle) {
  const bool draws = draws_wild_multipliers(spin.mode);
  const Integer needed = cycle * cost_of_window(machine_, spin.mode);
  const std::uint64_t by_default = SolveOptions().max_cycle;
  const bool fits_default = needed <= by_default && options_.max_cycle < by_default;
  lacks_cycle_ = lacks_cycle_ || fits_default;
  std::string fix;
  if (needed > max_enumerated_cycle) {
    fix = "that is too many to enumerate";
  } else if (fits_default && options_.run_rounds) {
    fix = "that is too many to enumerate for so few rounds";
  } else {
    // The paths of draws are not known until they are enumerated, so this allows for ten times as many.
    const Integer enough = draws ? Integer(10 * std::max<Integer>(needed, options_.max_cycle)) : needed;
    fix = fmt::format("{} {} them with {}{}", command_words("exact"), draws ? "may enumerate" : "enumerates",
                      options_words({{"max_cycle", enough.get_str()}}), time_to_enumerate(needed));
  }
  const Integer paths = most_paths(spin.mode);
  spin.obstacle =
      fmt::format("{}, and has {:.2g} windows{}{}; {}", why_enumerated(spin.mode), cycle.get_d(),
                  paths > 1 ? fmt::format(" with up to {:.2g} sets of further draws each", paths.get_d()) : "",
                  draws ? ", in which wilds draw their multipliers" : "", fix);
}

std::optional<Chances<SpinOutcome>> SpinSolver::enumerated_outcomes(SolvedSpin& spin) {
  if (const std::string_view reason = enumeration_obstacle(spin.mode); !reason.empty()) {
    spin.obstacle = fmt::format("{}, and {}", why_enumerated(spin.mode), reason);
    return std::nullopt;
  }
  const Integer cycle = enumerated_cycle(spin.mode);
  std::optional<SpinEnumeration> enumeration;
  try {
    enumeration = cycle <= max_enumerated_cycle ? enumerate_spin(machine_, spin.mode, options_) : std::nullopt;
  } catch (const RoundLimitError& error) {
    spin.obstacle = "at some stops it may never end";
    spin.limit_error = error.what();
    return std::nullopt;
  }
  if (!enumeration && !options_.stop.stop_requested()) {
    give_up_enumeration(spin, cycle);
    return std::nullopt;
  }
  if (!enumeration || enumeration->outcomes.weights.rbegin()->first.result.credits == max_round_win) {
    spin.obstacle =
        enumeration ? "its win can reach the limit on credits" : "the enumeration of its stops was interrupted";
    return std::nullopt;
  }
  spin.enumerated_wins = std::move(enumeration->wins);
  const std::size_t cash_table = cash_table_of(machine_, spin.mode);
  return enumeration->outcomes.by([&](SpinOutcome outcome) {
    for (AwardSize& award : outcome.awards) {
      award.cash_table = cash_table;
      award = sized_for(machine_, award);
    }
    std::ranges::sort(outcome.awards);
    return outcome;
  });
}

std::optional<Chances<SpinWin>> SpinSolver::wins(const Mode& mode, WindowDetail detail) {
  if (mode.script.in_use()) {
    const std::optional<Chances<SpinWin>>& all = script(mode).wins;
    return all && detail != WindowDetail::all ? std::optional(in_detail(*all, detail)) : all;
  }
  const Chances<SpinOutcome>* found = outcomes(mode, detail);
  if (found == nullptr || (detail == WindowDetail::all && syncs_drawn_multipliers(mode))) {
    return std::nullopt;
  }
  WorkBudget budget(options_.max_work / 10);
  const auto multiplied = [](SpinWin win, std::uint32_t multiplier) {
    win.credits = saturated_product(win.credits, multiplier);
    return win;
  };
  std::optional<Chances<SpinOutcome>> collected;
  if (mode.cash.collectors.any() && detail != WindowDetail::awards) {
    Cash cash = mode.cash;
    // Only cash that is worth nothing leaves a spin a loss.
    for (Credits& amount : detail == WindowDetail::losses ? std::span(cash.amounts) : std::span<Credits>()) {
      amount = std::min<Credits>(amount, 1);
    }
    collected = with_collected_cash(*found, cash, budget);
    collected = detail == WindowDetail::losses ? in_detail(*collected, detail) : std::move(*collected);
  }
  Chances<SpinWin> all =
      joined(with_multiplier_symbols(collected ? *collected : *found, mode.multiplier_symbol.values, budget),
             chances_of(mode.multiplier.value), budget, multiplied);
  lacks_work_ = lacks_work_ || budget.is_spent();
  const bool reaches_limit = !all.weights.empty() && all.weights.rbegin()->first.credits == max_round_win;
  return budget.is_spent() || reaches_limit ? std::nullopt : std::optional(std::move(all));
}

std::string SpinSolver::obstacle(const Mode& mode) {
  if (mode.carried_meter.in_use()) {
    return obstacle(only_counting(mode));
  }
  if (mode.script.in_use()) {
    return script(mode).obstacle;
  }
  if (why_enumerated(mode).empty()) {
    if (mode.independent.in_use()) {
      return "its cells can land in too many ways";
    }
    if (largest_spin_win(mode) >= max_round_win) {
      return "its win may reach the limit on credits";
    }
    return mode.patterns.in_use() ? "its patterns overlap in too many ways to count their hits"
                                  : "it has too many different wins";
  }
  const std::string& reason = known(without_multipliers(mode)).obstacle;
  return reason.empty() ? "it has too many different wins" : reason;
}

const std::string& SpinSolver::limit_error(const Mode& mode) {
  return known(without_multipliers(mode.carried_meter.in_use() ? only_counting(mode) : mode)).limit_error;
}

}  // namespace longrun::slot
