#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/exact/common/solve_options.hpp"
#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/model/credits.hpp"
#include "games/slot/play/slot_game.hpp"
#include "longrun/analysis/exact.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

/// The chance of each win of a round, after the cap.
struct WinList {
  /// It is empty if they are not known, or were not asked for.
  std::map<Credits, Exact> chances;
  /// The last entry, if it also holds every larger win.
  std::optional<Credits> pooled_from;
  /// A win that is no likelier than this cannot be told from a rounding error, and is left out.
  double unlisted_chance = 0;
};

// What the rules say of one bet of any machine. Whatever cannot be worked out is absent. Amounts are in the unit of
// `Credits`, and means are over all rounds unless stated.

/// A row of a paytable, whatever the multipliers on it.
struct CombinationKey {
  /// A place in `Machine::features`, or nothing for the paid spin.
  std::optional<std::size_t> feature;
  /// The first level of the feature's meter that has this paytable.
  std::size_t level = 0;
  Combination::Kind kind = Combination::Kind::run;
  std::size_t rule = 0;
  std::size_t count = 0;

  auto operator<=>(const CombinationKey&) const = default;
};

/// The spin whose tables the key is of.
const Mode& mode_of(const Machine& machine, const Bet& bet, const CombinationKey& key);
/// Such as "Paid spin", "'free'" or "'free' from level 2".
std::string source_of(const Machine& machine, const CombinationKey& key);

struct NamedSpin {
  const Mode* mode = nullptr;
  /// Such as "paid spin" or "feature 'free'".
  std::string name;
};

/// Each kind of spin that a round of this bet can play.
std::vector<NamedSpin> spins_in_reach(const Machine& machine, const Bet& bet);

/// A place in `Machine::features`, and a `Prize::place`.
using PrizeKey = std::pair<std::size_t, std::size_t>;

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
  /// What the paid spin's scatters and collectors pay, and all its other wins.
  std::optional<Exact> paid_scatters;
  std::optional<Exact> paid_symbols;
  /// The key is a `CombinationKey::feature`. A feature that may be started in unknown ways can lack some of its prizes
  /// here.
  std::map<std::optional<std::size_t>, PrizeWins> prizes;
  /// One for each of the machine's features, and of its jackpots.
  std::vector<FeatureFigures> features;
  std::vector<std::optional<Exact>> jackpot_wins;
  /// The paid spin, or a feature, has either all its combinations here or none.
  std::map<CombinationKey, CombinationFigures> combinations;
  /// A wheel, a pick or a hold has all its prizes here or none. A cell's win counts for the prize that it drew.
  std::map<PrizeKey, CombinationFigures> prize_returns;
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

/// What a player may expect who finds a meter or a growing jackpot at some value, and plays until it is reset. The
/// others count as in the long run. Only a jackpot's figures can be after the cap.
struct CarriedFigures {
  struct State {
    /// The meter's count, or the jackpot's size.
    std::uint64_t value = 0;
    /// What the next round wins.
    double next_win = 0;
    double rounds_to_reset = 0;
    /// What each of those rounds wins on average.
    double mean_win = 0;
  };

  /// A place in `Machine::jackpots`, or nothing for the meter.
  std::optional<std::size_t> jackpot;
  /// These are some that are evenly spread, and the first from which the rounds win what they cost.
  std::vector<State> states;
  std::optional<std::uint64_t> break_even;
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

  /// What each growing jackpot pays, which is part of both means.
  std::vector<Fraction> growing_credits;
  std::vector<CarriedFigures> carried;

  /// The base game's `mean`, if this is another bet.
  std::optional<Exact> base_mean;

  /// Sentences on what is missing, and why.
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

BetFigures solve_bet(const SlotGame& game, const SolveOptions& options = {});

}  // namespace longrun::slot
