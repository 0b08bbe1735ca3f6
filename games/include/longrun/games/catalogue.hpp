#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "longrun/games/ruleset.hpp"

namespace longrun {

/// What is built in, as a report.
Report catalogue();

/// Every bet of one game, as a report.
Report catalogue(const Ruleset& rules);

std::vector<std::string> built_in_strategies();

/// How to play the game and what it pays, in lines for a player.
std::string rules_text(const Ruleset& rules, const std::string& bet = "");

/// What it takes to draw a wheel and its betting layout.
struct WheelLayout {
  struct Bin {
    std::string name;
    /// "red", "black" or "green".
    std::string colour;
  };

  struct Bet {
    std::string name;
    /// The bins that win it. A bin is listed once for each spot of the bet that covers it.
    std::vector<std::string> bins;
    /// What it pays to 1. Absent for a called bet, which shares its stake among spots.
    std::optional<unsigned> odds;
  };

  /// Clockwise from 0.
  std::vector<Bin> bins;
  std::vector<Bet> bets;
};

/// Nothing for a game that has no wheel.
std::optional<WheelLayout> wheel_layout(const Ruleset& rules);

/// What it takes to introduce a slot to a player.
struct SlotLayout {
  /// How it pays and what it has, such as "20 lines, free spins".
  std::string summary;
  /// The paid spin's lines. Each is its row on each reel, from 0 at the top.
  std::vector<std::vector<std::size_t>> lines;
  bool has_features = false;
};

/// Nothing for a game that is not a slot.
std::optional<SlotLayout> slot_layout(const Ruleset& rules);

}  // namespace longrun
