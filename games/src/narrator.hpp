#pragma once

#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"
#include "longrun/engine/game.hpp"

namespace longrun {

struct Face {
  std::string name;
  bool wins = false;
};

/// One spin or throw.
struct Scene {
  std::string title;
  /// What was drawn, where the faces do not show it: "stops 4 17 2".
  std::string chance;
  /// Rows of symbols, dice or a bin.
  std::vector<std::vector<Face>> faces;
  std::vector<std::string> events;
};

/// One round, told.
struct Story {
  std::vector<Scene> scenes;
  /// All that came back, in bets.
  Fraction pay;
  bool hit = false;
  std::string result;
};

/// Plays rounds by a game's own rules, and says what happens.
class Narrator {
 public:
  virtual ~Narrator() = default;

  [[nodiscard]] virtual const Game& game() const = 0;

  /// Takes the same draws as `game().play`.
  virtual Story tell(Draws& draws) const = 0;
};

/// The story for a terminal.
std::string story_text(const Story& story);

/// Adds the story to a report's tables `rounds`, `scenes` and `events`. Rounds are numbered from 1.
void add_story(Report& report, std::uint64_t round, const Story& story);

}  // namespace longrun
