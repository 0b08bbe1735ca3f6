#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/exact/chances.hpp"
#include "games/slot/exact/solve_options.hpp"
#include "games/slot/exact/win_list.hpp"
#include "games/slot/play/slot_game.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

// What the rules say of one bet of any machine. Whatever cannot be worked out is absent. Amounts are in the unit of
// `Credits`, and means are over all rounds unless stated.

/// A row of a paytable, whatever the multipliers on it.
struct CombinationKey {
  /// A place in `Machine::features`, or nothing for the paid spin.
  std::optional<std::size_t> feature;
  Combination::Kind kind = Combination::Kind::run;
  std::size_t rule = 0;
  std::size_t count = 0;

  auto operator<=>(const CombinationKey&) const = default;
};

struct CombinationFigures {
  /// The mean number of such wins, each as `SpinObserver::on_win` is shown it.
  Exact wins;
  /// The mean of their `Win::credits`.
  Exact credits;
};

/// How often each amount is won as a prize, where that is known. Jackpots are left out, as are a script's lesser
/// prizes.
using PrizeWins = std::map<Credits, std::optional<Exact>>;

struct FeatureFigures {
  /// The chance that a round plays it at all.
  std::optional<Exact> chance;
  /// How often it is started, and its spins, turns, picks or respins.
  std::optional<Exact> plays;
  std::optional<Exact> steps;
  /// What it pays itself, without the features that it starts.
  std::optional<Exact> credits;
};

/// The figures of the game as if it had no cap. They are also the capped game's if `cap_matters` is false.
struct UncappedFigures {
  std::optional<Exact> mean;
  /// The paid spin's scatter pays, and all its other wins.
  std::optional<Exact> paid_scatters;
  std::optional<Exact> paid_symbols;
  /// By `CombinationKey::feature`. A feature that may be started in unknown ways can lack some of its prizes here.
  std::map<std::optional<std::size_t>, PrizeWins> prizes;
  /// One for each of the machine's features, and of its jackpots.
  std::vector<FeatureFigures> features;
  std::vector<std::optional<Exact>> jackpot_wins;
  /// The paid spin, or a feature, has either all its combinations here or none.
  std::map<CombinationKey, CombinationFigures> combinations;
  /// The `SpinMeans::hits` of the paid spin and of each feature's first spin. The key is a `CombinationKey::feature`.
  std::map<std::optional<std::size_t>, Chances<Combination>> spin_hits;
};

/// The amounts that the parts of a round can win, each in rising order.
struct WinSizes {
  /// These are of the rounds that play no feature, after the cap.
  std::vector<Credits> settled;
  /// These are of the paid spins that start a feature, and of the features' spins and prizes.
  std::vector<Credits> starts;
  std::vector<Credits> steps;
};

struct BetFigures {
  UncappedFigures uncapped;
  bool cap_matters = false;

  /// These are what the paid spin wins and each feature's figures, where the cap ends a round.
  std::optional<Exact> paid_mean;
  std::vector<FeatureFigures> features;

  /// These are of a whole round's win, after the cap.
  std::optional<Exact> mean;
  std::optional<Exact> variance;
  std::optional<double> variance_bound;
  std::optional<Exact> hit_chance;
  std::optional<Exact> cap_chance;
  /// One for each bucket of slot_game.hpp, or none.
  std::vector<Exact> buckets;
  /// It has no point masses if it is not known.
  Distribution distribution;
  WinList wins;
  std::optional<WinSizes> win_sizes;
  /// It is infinite if there is no limit. Any value from the cap up stands for the cap.
  std::optional<double> largest_round;

  /// The chances that the paid spin wins something, and that a round plays any feature.
  std::optional<Exact> paid_hit_chance;
  std::optional<Exact> feature_chance;
  /// The chance that the paid spin tumbles 0, 1, 2... times. It is empty if that is not known.
  std::vector<Exact> paid_tumbles;

  /// The paid spin's largest win, and its chance.
  std::optional<Exact> top_award;
  std::optional<Exact> top_award_chance;

  /// Something is missing that a larger `max_work` may find.
  bool lacks_work = false;
  /// If the limits were a run's: the fewest rounds for which a run may know more.
  std::optional<std::uint64_t> rounds_for_more;

  /// The base game's `mean`, if this is another bet.
  std::optional<Exact> base_mean;

  /// Sentences on what is missing, and why.
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

BetFigures solve_bet(const SlotGame& game, const SolveOptions& options = {});

}  // namespace longrun::slot
