#include "games/slot/exact/features/endless_features.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "games/slot/exact/features/round_plays.hpp"
#include "games/slot/machine/classic.hpp"

namespace longrun::slot {
namespace {

// A classic machine's rounds are never cut short, so even with a cap its free spins must end, and soon.
std::optional<EndlessFeature> endless_free_spins(const Machine& machine) {
  constexpr std::string_view fix = "award fewer spins, put fewer scatters on their reels, or set retrigger = false";
  const SolveOptions options;
  SpinSolver solver(machine, options);
  const auto mean_awards_and_spins = [&](const Mode& mode) {
    std::pair<Fraction, Fraction> means;
    for (const auto& [award, mean] : solver.awards(mode).value_or(std::map<AwardSize, Fraction>())) {
      means = {means.first + mean, means.second + (mean * award.count)};
    }
    return means;
  };
  const Fraction more_per_spin = mean_awards_and_spins(*free_mode(machine)).second;
  if (more_per_spin >= 1) {
    return EndlessFeature{
        .message = fmt::format("these free spins would never end on average, since each wins {:.3g} more; {}",
                               more_per_spin.get_d(), fix)};
  }
  const auto [triggers, spins] = mean_awards_and_spins(machine.base());
  if (const Fraction length = triggers == 0 ? Fraction(0) : spins / triggers / (1 - more_per_spin);
      length > max_award) {
    return EndlessFeature{
        .message = fmt::format("these free spins would last {:.0f} spins on average, and the limit is {}; {}",
                               length.get_d(), with_commas(max_award), fix)};
  }
  return std::nullopt;
}

Bet buying_feature(std::size_t feature) { return {.bought = Award{.feature = feature}}; }

bool leads_to_itself(const Machine& machine, std::size_t place) {
  return std::ranges::any_of(machine.features[place].started_features(), [&](std::size_t next) -> bool {
    return machine.features_in_reach(buying_feature(next))[place];
  });
}

// Whether the trigger awards at least what it would on the first window alone.
bool awards_no_less_later(const Mode& mode, const Trigger& trigger) {
  if (mode.uses_only<Reels, Heights, Paytable, Mystery, Ways, PayAnywhere, Clusters, Lines, Patterns, Scatters,
                     ExpandingSymbol, MultiplierSymbol, Wilds, ExpandingWilds, SpinMultiplier, Tumble, Triggers,
                     IndependentCells, RefillStrips, TopRow, Cash, CellMultipliers, SplitSymbols, Meter>()) {
    // Symbols that are in no win stay on their reels until the last window.
    const bool may_go =
        mode.patterns.in_use() || mode.expanding_wilds.in_use() ||
        (trigger.symbols & (mode.wilds.symbols | mode.splits.symbols)).any() ||
        std::ranges::any_of(mode.pays.rows, [&](const PayRow& row) { return trigger.symbols[row.symbol]; });
    return !mode.tumble.in_use() || mode.tumble.counts_each_window ||
           (!may_go && trigger.count != Trigger::Count::lines && std::ranges::is_sorted(trigger.awards));
  }
  return false;
}

// Keeps of a spin only the triggers in a cycle, as they count on its first window.
Mode with_least_awards(const Mode& mode, const std::vector<bool>& is_in_cycle) {
  Mode least{.reels = mode.reels,
             .independent = mode.independent,
             .top_row = mode.top_row,
             .heights = mode.heights,
             .mystery = mode.mystery,
             .lines = mode.lines};
  std::ranges::copy_if(mode.triggers.list, std::back_inserter(least.triggers.list), [&](const Trigger& trigger) {
    return is_in_cycle[trigger.feature] && awards_no_less_later(mode, trigger);
  });
  return least;
}

// A machine that is quick to solve, whose features pay nothing and start each other no more often than this one's.
Machine with_least_awards(Machine machine, const std::vector<bool>& is_in_cycle) {
  constexpr std::uint64_t most_spins_followed = 200;
  for (Feature& feature : machine.features) {
    if (Spins* spins = std::get_if<Spins>(&feature.kind)) {
      spins->mode = with_least_awards(spins->mode, is_in_cycle);
      // A level that awards less may end what the first spins would not.
      for (const Spins::Level& level : std::exchange(spins->levels, {})) {
        if (with_least_awards(level.mode, is_in_cycle) != spins->mode) {
          spins->mode.triggers = {};
        }
      }
      spins->max_spins = spins->max_spins == UINT64_MAX ? UINT64_MAX : std::min(spins->max_spins, most_spins_followed);
    } else if (const Hold* hold = feature.hold(); (hold != nullptr && hold->lands_prizes()) ||
                                                  feature.script_mode() != nullptr ||
                                                  feature.started_features().empty()) {
      feature.kind = Wheel{.prizes = {.list = {Prize()}}};
    }
  }
  return machine;
}

bool can_win(const Machine& machine, std::size_t from) {
  return std::ranges::any_of(machine.reachable_features(buying_feature(from)), [&](std::size_t place) {
    const Feature& feature = machine.features[place];
    return std::ranges::any_of(feature.modes(), [](const Mode* mode) { return largest_spin_win(*mode) > 0; }) ||
           (feature.hold() != nullptr && feature.hold()->largest_cash > 0U) ||
           std::ranges::any_of(feature.prizes(), [](const Prize& prize) { return prize.pay > 0; });
  });
}

std::optional<EndlessFeature> endless_play(const RoundPlays& round) {
  constexpr std::string_view fix =
      "award fewer spins, put fewer of the symbols that award them on the reels, or set max_spins";
  for (const auto& [award, play] : round.plays) {
    if (const Fraction& more = play.means.more_spins; more >= 1) {
      return EndlessFeature{
          .feature = award.feature,
          .message = fmt::format("these free spins would never end on average, since each wins {:.3g} or more; {}",
                                 more.get_d(), fix)};
    }
    if (const Fraction length = 1 / (1 - play.means.more_spins); length > max_award) {
      return EndlessFeature{
          .feature = award.feature,
          .message = fmt::format("one of these free spins would lead to {:.0f} on average, and the limit is {}; {}",
                                 length.get_d(), with_commas(max_award), fix)};
    }
  }
  if (!round.endless) {
    return std::nullopt;
  }
  return EndlessFeature{
      .feature = round.endless->first,
      .message = fmt::format("this feature would never end on average, since each play of it leads to {:.3g} or more; "
                             "make the prizes and triggers that lead back to it rarer",
                             round.endless->second)};
}

}  // namespace

std::optional<EndlessFeature> find_endless_feature(const Machine& machine) {
  if (is_classic(machine)) {
    return machine.features.empty() ? std::nullopt : endless_free_spins(machine);
  }
  std::vector<bool> is_in_cycle(machine.features.size());
  for (std::size_t feature = 0; feature < machine.features.size(); ++feature) {
    is_in_cycle[feature] = leads_to_itself(machine, feature);
  }
  const Machine least = with_least_awards(machine, is_in_cycle);
  const SolveOptions options{.max_cycle = 0, .max_work = 20'000'000};
  SpinSolver spins(least, options);
  // Bets differ here only in the window that holds are played in, so those with the same one are solved together.
  struct Starts {
    const Bet* bet = nullptr;
    std::map<AwardSize, Fraction> awards;
  };
  std::map<std::size_t, Starts> by_window;
  for (const Bet& bet : least.bets) {
    Starts& starts = by_window.try_emplace(bet.paid_spin.heights.cells().count(), Starts{.bet = &bet}).first->second;
    for (const std::size_t feature : machine.reachable_features(bet)) {
      // The shortest play of a feature can lead to all that a longer one can.
      if (is_in_cycle[feature]) {
        starts.awards[sized_for(least, {.feature = feature, .count = 1, .cells = 1})] = 1;
      }
    }
  }
  // Every game is loaded through this, so it is kept short. Play stops an endless feature that it misses.
  constexpr std::size_t max_plays = 600;
  for (const auto& [cells, starts] : by_window) {
    if (std::optional<EndlessFeature> endless =
            endless_play(solve_plays(least, *starts.bet, starts.awards, spins, max_plays / by_window.size()))) {
      endless->is_ended_by_cap = machine.is_capped() && can_win(machine, endless->feature);
      return endless;
    }
  }
  return std::nullopt;
}

}  // namespace longrun::slot
