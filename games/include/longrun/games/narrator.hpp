#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "longrun/analysis/exact.hpp"
#include "longrun/engine/game.hpp"

namespace longrun {

class Playable;
class Ruleset;
struct ConsoleOptions;

/// What happened in one round.
struct RoundTrace {
  /// A symbol, a die or a bin.
  struct Face {
    /// Empty for a cell that is absent, as on a reel that is shorter than its neighbours.
    std::string name;
    bool wins = false;
    /// What is shown on the face besides its name, such as a prize or "x3". Most faces have none.
    std::string value;
    /// It stays for the later steps, as a sticky wild, a held cell or a prize that has been picked does.
    bool is_held = false;
    /// It landed as a mystery symbol.
    bool is_revealed = false;
    /// It is in a slot's top row, which is the first row of faces.
    bool is_on_top = false;
    /// A modifier or a special coin has just changed it.
    bool is_changed = false;
    /// The cash that it carries, in credits.
    std::string cash{};
    /// The multiplier that stays on its cell, or 0 if that cell has not yet won.
    std::uint32_t cell_multiplier = 0;
    /// A split symbol has the name of its whole, and is this many of it.
    std::uint32_t times = 1;
  };

  /// One line, cluster or other win in a slot's window, the symbols that trigger a feature, or a held cell's prize.
  struct Win {
    /// The same words are among the step's events.
    std::string text;
    /// Each is a row and a reel, from 0.
    std::vector<std::pair<std::size_t, std::size_t>> cells;
    /// For a win on a line, the line's row on each reel.
    std::vector<std::size_t> line;
    /// Its symbol pays as if it covered the reels of its cells.
    bool expands = false;
  };

  /// Some cards on the table. A face's name is as in "A♠", "10♥" or "Joker", or "?" for a card that is face down.
  struct Hand {
    /// Whose they are, such as "Dealer". It may be empty.
    std::string label;
    std::vector<Face> cards;
    /// What they come to, such as "soft 18". It may be empty.
    std::string value{};
  };

  /// Something that the player must decide.
  struct Choice {
    std::vector<std::string> options;
    /// The option that the game's strategy takes.
    std::size_t advised = 0;
    /// The mean net win of each option, in bets, if it is known.
    std::vector<double> values{};
    /// The options are the ways to hold cards of the last hand, and bit n of an option's place holds card n.
    bool holds_cards = false;
  };

  /// A count that leads to something, such as a feature's next level.
  struct Meter {
    std::string label;
    std::uint64_t count = 0;
    /// The counts at which its levels are reached, and how many of those are in force.
    std::vector<std::uint64_t> levels;
    std::size_t level = 0;
  };

  /// What a game in Lua gives to `game:emit`.
  struct CustomEvent {
    /// The place of its words among the step's events.
    std::size_t line = 0;
    std::string name;
    std::string json;
  };

  /// How a slot's step comes about. After a tumble, the faces that did not win have dropped.
  enum class StepKind : std::uint8_t { draw, tumble, respin, wheel, pick, modifier };

  /// One spin or throw.
  struct Step {
    std::string title;
    /// What was drawn, where the faces do not show it: "stops 4 17 2".
    std::string chance;
    /// Rows of faces, all of one length.
    std::vector<std::vector<Face>> faces;
    std::vector<std::string> events;

    /// Those of the events that are about bets which were not made.
    std::vector<std::string> other_bet_events{};
    /// In craps, the point that stands after this throw, or 0.
    unsigned point = 0;

    /// The rest is for drawing a slot's step. The events say the same in words.
    StepKind kind = StepKind::draw;
    std::vector<Win> wins{};
    /// What the wins of this window are multiplied by.
    std::uint64_t multiplier = 1;
    /// A wheel's sectors or a pick's prizes. The one that this step gives `wins`.
    std::vector<Face> prizes{};
    /// The name of the feature that is being played, if any, and on its first step what was awarded.
    std::string feature{};
    std::string award{};
    /// How many features are open. An outer one's total includes those that it started.
    std::size_t feature_depth = 0;
    /// What the feature and the round have won by the end of this step, such as "25 credits".
    std::string feature_total{};
    std::string round_total{};

    /// In a card game, all the cards that are on the table by the end of this step.
    std::vector<Hand> hands{};
    /// They stand as at the end of this step.
    std::vector<Meter> meters{};
    std::vector<CustomEvent> custom_events{};
  };

  std::vector<Step> steps;
  /// All that came back, in bets.
  Fraction pay;
  bool hit = false;
  std::string result;
  /// What the round costs, in a slot's credits or a table's chips.
  Fraction stake = 1;
  /// What was staked after the first stake, in bets.
  Fraction raised{};
  /// If this is set, the round is not over: it has come as far as a choice, and waits for the user.
  std::optional<Choice> waiting{};
  /// The typed events that a slot's steps were made from. Read them through `events_json`.
  std::string events_json{};
};

/// Makes the choices of a round that is being told: the user's as far as they are given, and then the strategy's.
class Chooser {
 public:
  Chooser() = default;
  /// Each answer is a place in a choice's options. With `asks`, the first choice that has none is put to the user.
  Chooser(std::vector<std::size_t> answers, bool asks) : answers_(std::move(answers)), asks_(asks) {}

  /// Gives the option to play, and tells of it in the last step of `trace`, which is the round so far. Throws
  /// InputError for an answer that is no option.
  std::size_t choose(RoundTrace& trace, const RoundTrace::Choice& choice);

  /// Whether the next choice is the user's.
  [[nodiscard]] bool is_users_turn() const { return used_ < answers_.size() || (asks_ && !waiting_); }
  /// The round as far as the choice that was put to the user, if one was. The rest of that telling does not count.
  [[nodiscard]] const std::optional<RoundTrace>& waiting() const { return waiting_; }

 private:
  std::vector<std::size_t> answers_;
  bool asks_ = false;
  std::size_t used_ = 0;
  std::optional<RoundTrace> waiting_;
};

/// Plays rounds by a game's own rules, and says what happens.
class Narrator {
 public:
  virtual ~Narrator() = default;

  /// The round with this number, from 1, of the run with this seed.
  [[nodiscard]] RoundTrace round(std::uint64_t seed, std::uint64_t number) const;

  [[nodiscard]] virtual const Game& game() const = 0;

  /// Plays a round on the same draws as `game().play` takes.
  virtual RoundTrace tell(Draws& draws) const = 0;
  /// A game with choices overrides this to make them by `chooser`, and its `tell` passes a `Chooser()`.
  virtual RoundTrace tell_choosing(Draws& draws, Chooser& /*chooser*/) const { return tell(draws); }
  /// Plays a round as `tell` does, but only appends its `events_json`, which is much quicker for a slot. Returns its
  /// pay.
  virtual double write_events(Draws& draws, std::string& json) const;

  /// The draws of a run from the start of `round` (from 0) to the end of its block. The default is `draws_at_round`,
  /// which plays the block's earlier rounds. A game that can go straight to a round overrides it.
  [[nodiscard]] virtual std::unique_ptr<Draws> draws_at(std::uint64_t seed, std::uint64_t round) const;

  /// How the game is played, in lines for people.
  [[nodiscard]] virtual std::string rules() const { return ""; }

  /// Whether the game has a betting table, whose pays and limits belong with its rules.
  [[nodiscard]] virtual bool has_table() const { return false; }

  /// What a `Console` plays, which may refer to this narrator. By default it throws InputError.
  [[nodiscard]] virtual std::unique_ptr<Playable> playable(const Ruleset& ruleset, const ConsoleOptions& options) const;
};

/// The trace for a terminal.
std::string trace_text(const RoundTrace& trace);

/// The round's typed events as a JSON list, which fits data/events.schema.json.
std::string events_json(const RoundTrace& trace);

}  // namespace longrun
