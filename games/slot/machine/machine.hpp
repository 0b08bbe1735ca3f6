#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/slot/features/feature.hpp"

namespace longrun::slot {

struct Jackpot {
  std::string name;
  /// What a prize of it pays.
  Credits seed = 0;
  /// The share of each stake that is added to it.
  Fraction contribution;
  /// If this is set, no prize names it. It is paid when it grows to a threshold that is drawn from up to this.
  std::optional<Credits> must_hit_by{};
};

/// One way to play a round: a paid spin, or a feature that is bought.
struct Bet {
  std::string name;
  Credits cost = 1;
  /// A bought feature has the base game's, for the size of its window.
  Mode paid_spin;
  std::optional<Award> bought;

  [[nodiscard]] bool has_meter() const { return !bought && paid_spin.carried_meter.in_use(); }
};

/// A slot machine as plain data.
struct Machine {
  std::vector<std::string> symbols;
  /// One credit and the plain bet, in the unit of `Credits`.
  Credits credit = 1;
  Credits bet = 1;
  /// The cap on a round's win.
  Credits max_win = max_round_win;
  /// The first is the base game.
  std::vector<Bet> bets;
  std::vector<Feature> features;
  std::vector<Jackpot> jackpots;
  /// Whether its choices are made for the lowest return, and not for the highest.
  bool plays_worst = false;

  [[nodiscard]] const Mode& base() const { return bets.front().paid_spin; }
  /// Whether a round of this bet depends on those before.
  [[nodiscard]] bool carries(const Bet& played) const;
  [[nodiscard]] bool is_capped() const { return max_win < max_round_win; }

  /// Every kind of spin: the base game's, the features' with their levels, and then the ante bets'.
  [[nodiscard]] std::vector<const Mode*> modes() const;
  /// The same, and those of bought bets. What was recorded of their scripts is forgotten, as it holds for the old
  /// rules.
  std::vector<Mode*> modes_to_change();
  /// For each feature, whether the rules name it anywhere that a round of this bet can lead to.
  [[nodiscard]] std::vector<bool> features_in_reach(const Bet& from) const;
  [[nodiscard]] MachineWords words() const;
};

}  // namespace longrun::slot
