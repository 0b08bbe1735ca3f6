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
  /// Where the game's files first give each symbol, for warnings to point at.
  std::vector<std::string> symbol_places;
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
  [[nodiscard]] bool has_growing_jackpot() const;
  [[nodiscard]] bool is_capped() const { return max_win < max_round_win; }
  /// Whether a feature or a script lets the player choose.
  [[nodiscard]] bool has_choices() const;
  /// The place of one of its own bets.
  [[nodiscard]] std::size_t place_of(const Bet& own) const { return static_cast<std::size_t>(&own - bets.data()); }

  /// Every kind of spin: the base game's, the features' with their levels, and then the ante bets'.
  [[nodiscard]] std::vector<const Mode*> modes() const;
  /// The same, and those of bought bets. What was recorded of their scripts is forgotten, as it holds for the old
  /// rules.
  std::vector<Mode*> modes_to_change();
  /// For each feature, whether the rules name it anywhere that a round of this bet can lead to.
  [[nodiscard]] std::vector<bool> features_in_reach(const Bet& from) const;
  /// The places of those features, in rising order.
  [[nodiscard]] std::vector<std::size_t> reachable_features(const Bet& from) const;
  [[nodiscard]] MachineWords words() const;
};

/// The symbols that are on a reel, or that a mystery symbol reveals.
SymbolSet symbols_shown(const Machine& machine);
bool has_script(const Machine& machine);
bool has_choosing_script(const Mode* mode);
/// Whether some script may start this feature, and so hand it any cells of any kind of window.
bool is_started_by_script(const Machine& machine, std::size_t feature);
/// A script may put any symbol that it names into a window, or give it a meaning.
bool is_named_by_script(const Machine& machine, const std::string& symbol);

/// The text that a slot's digest is taken of. It leaves out every name, and whatever is at its default.
std::string canonical_form(const Machine& machine);

/// The stake, the pays and the features of one bet, in lines for a player.
std::string rules_in_words(const Machine& machine, const Bet& bet);

}  // namespace longrun::slot
