#pragma once

// Playing rounds one by one, and playing by table commands.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "longrun/games/ruleset.hpp"

namespace longrun {

/// Is given a round's number, from 1, and what happened in it.
using RoundListener = std::function<void(std::uint64_t round, const RoundTrace& trace)>;

/// Some rounds of the run with this seed.
struct PlayRequest {
  std::uint64_t seed = 0;
  /// Empty for the default bet.
  std::string bet;
  /// The first round, from 1.
  std::uint64_t round = 1;
  /// If this is absent, one round is played, and it is the report's `narration`.
  std::optional<std::uint64_t> rounds;
  /// Only the totals are wanted, which from round 1 come at the simulator's speed.
  bool quiet = false;
  /// Whether the report lists each of the `rounds`, of which there may then be 250,000.
  bool lists_rounds = false;
  /// Is given each of the `rounds`, unless `quiet` is set.
  RoundListener on_round;
  /// If this is given, the listed `rounds` go to it as CSV while they are played, and not into the report, so there may
  /// be any number. The header comes first, and the report's own CSV can follow without one.
  std::function<void(std::string_view)> write_csv{};
};

/// The report has the totals beside their exact values, unless one round is narrated. With totals,
/// `on_progress` is first called with 0, once the game is solved and play starts.
Report play_rounds(const Ruleset& rules, const PlayRequest& request, const std::stop_token& stop = {},
                   const ProgressListener& on_progress = {});

/// A round under a heading with its number, for a terminal.
std::string round_text(std::uint64_t round, const RoundTrace& trace);

/// What some rounds of one bet came to.
struct RoundTotals {
  std::uint64_t games = 0;
  std::uint64_t wins = 0;
  /// All that came back, in bets.
  Fraction returned;
  /// All the extra stakes, in bets.
  Fraction raised{};
};

/// What a user has chosen in the rounds of a run. It shifts the draws of the rounds that follow.
struct UserChoices {
  /// By round, from 1, the places of the options taken. The strategy makes any other choices.
  std::map<std::uint64_t, std::vector<std::size_t>> answers;
  /// Whether to stop at the first choice that has no answer.
  bool asks = false;
};

/// Plays `count` rounds from `first` on, or as many as come before `stop` is set. A round that waits for a choice
/// is given to `listen`, is not counted, and is the last.
RoundTotals narrate_rounds(const Narrator& narrator, std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                           const RoundListener& listen, const std::stop_token& stop = {},
                           const UserChoices& choices = {});

/// Table commands, one a line.
struct CommandScript {
  /// The file at `path`, or standard input for "-". If `encoding` is empty, it is detected.
  static CommandScript load(const std::string& path, const std::string& encoding = "");

  /// It names the script in messages.
  std::string label;
  /// UTF-8, with "\n" between lines.
  std::string text;
};

struct ConsoleOptions {
  static constexpr std::uint64_t bankroll_limit = 1'000'000'000'000;

  std::uint64_t seed = 0;
  /// By default 1,000, or 1,000 stakes on a machine.
  std::optional<std::uint64_t> bankroll;
  /// Leaves out the narration.
  bool quiet = false;
  /// Whether the report lists every roll or spin and every refusal. Without that, memory does not grow with play.
  bool keeps_ledger = false;
  /// Is given lines for people as play goes on.
  std::function<void(std::string_view)> say;
  std::stop_token stop;
  /// The bet of a machine that has a choice of them, or empty for the default.
  std::string bet;
};

/// A player's place at a table or a machine, driven by commands such as "bet pass 10" and "roll". A command that the
/// house will not take is refused through `say`, and play goes on. The rules must outlive it.
class Console {
 public:
  /// A longer line is no command.
  static constexpr std::size_t max_line_bytes = 1000;

  Console(const Ruleset& rules, ConsoleOptions options);
  Console(Console&& other) noexcept;
  Console& operator=(Console&& other) noexcept;
  ~Console();

  /// Carries out a line as it was typed, or refuses it if it is no command. Returns false once play has ended.
  bool enter(std::string_view line);

  /// Throws InputError, naming the line, before any play if a line could mean nothing in this game.
  void play(const CommandScript& script);

  /// The game, the seed and the bankroll, in a line.
  [[nodiscard]] std::string greeting() const;

  /// The totals of everything played, with the tables `ledger` and `refused` if they were kept.
  [[nodiscard]] Report report() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace longrun
