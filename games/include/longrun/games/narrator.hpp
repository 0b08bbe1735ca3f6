#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "longrun/analysis/exact.hpp"
#include "longrun/engine/game.hpp"

namespace longrun {

/// What happened in one round.
struct RoundTrace {
  /// A symbol, a die or a bin.
  struct Face {
    /// Empty for a cell that is absent, as on a reel that is shorter than its neighbours.
    std::string name;
    bool wins = false;
    /// What is shown on the face besides its name, such as a prize or "x3". Most faces have none.
    std::string value;
  };

  /// One spin or throw.
  struct Step {
    std::string title;
    /// What was drawn, where the faces do not show it: "stops 4 17 2".
    std::string chance;
    /// Rows of faces, all of one length.
    std::vector<std::vector<Face>> faces;
    std::vector<std::string> events;
  };

  std::vector<Step> steps;
  /// All that came back, in bets.
  Fraction pay;
  bool hit = false;
  std::string result;
};

/// Plays rounds by a game's own rules, and says what happens. A later release may add methods that have defaults.
class Narrator {
 public:
  virtual ~Narrator() = default;

  /// The round with this number, from 1, of the run with this seed.
  [[nodiscard]] RoundTrace round(std::uint64_t seed, std::uint64_t number) const;

  [[nodiscard]] virtual const Game& game() const = 0;

  /// Plays a round on the same draws as `game().play` takes.
  virtual RoundTrace tell(Draws& draws) const = 0;

  /// The draws of a run from the start of `round` (from 0) to the end of its block. The default is `draws_at_round`,
  /// which plays the block's earlier rounds. A game that can go straight to a round overrides it.
  [[nodiscard]] virtual std::unique_ptr<Draws> draws_at(std::uint64_t seed, std::uint64_t round) const;

  /// How the game is played, in lines for people.
  [[nodiscard]] virtual std::string rules() const { return ""; }
};

/// The trace for a terminal.
std::string trace_text(const RoundTrace& trace);

}  // namespace longrun
