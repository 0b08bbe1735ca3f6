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
struct Step {
  std::string title;
  /// What was drawn, where the faces do not show it: "stops 4 17 2".
  std::string chance;
  /// Rows of symbols, dice or a bin.
  std::vector<std::vector<Face>> faces;
  std::vector<std::string> events;
};

/// One round, told.
struct RoundTrace {
  std::vector<Step> steps;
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
  virtual RoundTrace tell(Draws& draws) const = 0;

  /// How the game is played, in lines for people.
  [[nodiscard]] virtual std::string rules() const { return ""; }

  /// For a machine: the credits that a round costs.
  [[nodiscard]] virtual std::uint64_t stake() const { return 1; }
  /// For a machine: the stops, from 0, that these words name from 1. Throws InputError if they name none.
  [[nodiscard]] virtual std::vector<std::uint32_t> find_stops(const std::vector<std::string>& words) const;
  /// For a machine: a round whose paid spin has these stops.
  virtual RoundTrace tell_from(const std::vector<std::uint32_t>& stops, Draws& draws) const;

  /// For a table: what a roll or spin shows, given its `TableResult::numbers`.
  [[nodiscard]] virtual Step table_step(const std::vector<int>& numbers) const;
  /// For a table: what to say after a bet that has this `Stake::progress`, such as " (in prison)".
  [[nodiscard]] virtual std::string progress_words(const std::string& /*bet*/, unsigned /*progress*/) const {
    return "";
  }
};

/// A step's faces and events, for a terminal.
std::string step_text(const Step& step);

/// The trace for a terminal.
std::string trace_text(const RoundTrace& trace);

/// Adds the trace to a report's tables `rounds`, `steps` and `events`. Rounds are numbered from 1.
void add_trace(Report& report, std::uint64_t round, const RoundTrace& trace);

}  // namespace longrun
