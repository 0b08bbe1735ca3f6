#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "games/slot/tune/knobs.hpp"
#include "games/slot/tune/moves.hpp"

namespace longrun::slot::tune {

/// One version of the game: its reels, and a setting for each knob.
struct Design {
  ReelList reels;
  std::vector<Setting> settings;

  bool operator==(const Design&) const = default;
};

/// Moves one value of a coarse knob by some round numbers.
struct Step {
  std::size_t knob = 0;
  std::size_t place = 0;
  int by = 0;
};

using Change = std::variant<Move, Step>;

/// A design as a game that can be solved and played.
struct Candidate {
  /// A slot has the first, and any other game the second.
  std::shared_ptr<const Machine> machine;
  std::shared_ptr<const Ruleset> rules;
  /// The game keeps its old costs, so that a new one needs nothing to be played again. This is each bet's old cost over
  /// its new. A game with a growing jackpot has its new costs, and these are 1.
  std::vector<double> cost_ratios;
};

/// All the versions of a game that the tuner may try.
class DesignSpace {
 public:
  /// `tuned_bets` are the places of those with targets. Throws InputError for a bad request.
  DesignSpace(const GameDefinition& game, const TuneRequest& request, const std::vector<std::size_t>& tuned_bets);

  [[nodiscard]] const GameSource& source() const { return source_; }
  [[nodiscard]] const std::vector<std::string>& bets() const { return bets_; }
  /// Only a slot has one.
  [[nodiscard]] const std::optional<ReelLayout>& layout() const { return layout_; }
  [[nodiscard]] bool varies_strips() const { return varied_.strips; }
  [[nodiscard]] const std::vector<ReelLimits>& limits() const { return limits_; }
  [[nodiscard]] const std::vector<Knob>& knobs() const { return varied_.knobs; }
  /// Such a jackpot takes a share of each stake, so a bet's cost changes what it wins.
  [[nodiscard]] bool has_growing_jackpot() const { return layout_ && layout_->machine().has_growing_jackpot(); }
  void limit_decimals(std::size_t knob, int decimals) { varied_.knobs[knob].decimals = decimals; }

  /// The game as it was given.
  [[nodiscard]] Design first() const;
  /// Nothing if the changes clash, or the result breaks a limit.
  [[nodiscard]] std::optional<Design> changed(Design design, const std::vector<Change>& changes) const;

  /// Throws InputError for a design that is no sound game. `as_saved` reads it from its file's text, which is slower.
  [[nodiscard]] Candidate candidate(const Design& design, bool as_saved = false) const;
  /// It names no file but its scripts, and has no claims.
  [[nodiscard]] GameDefinition game_with(const Design& design) const;

 private:
  GameSource source_;
  std::vector<std::string> bets_;
  std::optional<ReelLayout> layout_;
  /// The first design's game.
  GameDefinition game_;
  Varied varied_;
  std::vector<ReelLimits> limits_;
};

}  // namespace longrun::slot::tune
