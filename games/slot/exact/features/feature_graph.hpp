#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "games/slot/exact/features/free_spins.hpp"
#include "games/slot/exact/spins/spin_solver.hpp"

namespace longrun::slot {

struct SpinChance {
  std::uint64_t credits = 0;
  double probability = 0;
};

/// The rounds of a bet that reach a feature, as independent steps and the plays that those start.
struct FeatureGraph {
  /// The ways for a step to go that have the same awards.
  struct Branch {
    std::vector<SpinChance> wins;
    /// The spins that it adds to its own feature, and the places in `plays` of the others that it starts.
    std::uint64_t spins = 0;
    std::vector<std::size_t> starts;
  };

  /// One spin or one prize: places in `branches`.
  using Step = std::vector<std::size_t>;

  struct SpinsPlay {
    /// A spin for each expanding symbol, and that symbol's chance.
    std::vector<std::pair<Step, double>> choices;
    std::uint64_t max_spins = UINT64_MAX;
  };

  struct WheelPlay {
    Step prize;
  };

  struct HoldPlay {
    Step prize;
    Step full_pay;
    /// The chance of each number of cells with a prize at the end.
    std::vector<double> held;
    /// The chance of a full window may be too small for a double, so the rules say whether it can fill.
    bool takes_cells = false;
  };

  struct PickPlay {
    /// A prize that does not end the picks. Of k picks among it and the earlier ones, i are its own with chance
    /// `shares[k][i]`.
    struct Plain {
      Step prize;
      std::vector<std::vector<double>> shares;
    };

    std::vector<Plain> plain;
    Step last_prize;
    /// The chances of each number of plain picks, with an ending prize after them and without.
    std::vector<double> ended;
    std::vector<double> not_ended;
  };

  struct Play {
    AwardSize award;
    std::variant<SpinsPlay, WheelPlay, HoldPlay, PickPlay> kind;
  };

  std::vector<Branch> branches;
  std::vector<Play> plays;
  /// The paid spin's branches that start a feature, or the feature that is bought.
  Step start;
  /// The places of the plays, each after those that it starts unless they are in a cycle.
  std::vector<std::size_t> order;
  bool has_cycle = false;
  /// Which branches are those of each feature's spins, by the feature and the expanding symbol's place.
  std::map<std::pair<std::size_t, std::size_t>, Step> spins;
  /// The same rounds in whole numbers, if they are plain free spins. Whatever changes the wins must drop this.
  std::optional<FreeSpins> free_spins;
};

/// `first` has the start's wins and awards, of which those with no award are left out. Nothing if a spin is not known
/// in this detail or depends on the one before, or if a pick is too long.
std::optional<FeatureGraph> make_feature_graph(const Machine& machine, const Bet& bet, const Chances<SpinWin>& first,
                                               WindowDetail detail, SpinSolver& spins);

/// The largest win, before any cap, that a round which reaches a feature can have. It is infinite if there is no limit,
/// and absent if finding it would take too long.
std::optional<double> largest_feature_round(const FeatureGraph& graph);

}  // namespace longrun::slot
