#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "longrun/analysis/simulation.hpp"
#include "longrun/games/narrator.hpp"

namespace longrun {

class Auditor;
class BettingTable;
class RoundLister;

/// What any game file says of itself.
struct GameSource {
  struct BetClaim {
    /// Empty for the default bet.
    std::string bet;
    Claim claim;
  };

  GameInfo info;
  std::vector<BetClaim> claims;
  std::vector<std::string> warnings;
  /// The files that were read.
  std::vector<std::filesystem::path> files;
};

struct ExactRequest {
  /// Empty for the default bet.
  std::string bet;
  /// To check as well as the file's own.
  std::vector<Claim> claims;
  /// The level of any ranges.
  double confidence = 0.95;

  /// A slot with tumbles or clusters is solved by listing its windows, if a spin has at most this many. Unset, it is
  /// 1e8.
  std::optional<std::uint64_t> max_cycle{};
  /// The listing's threads, with 0 for all. Once a stop is requested it gives up, and the report has what is known
  /// without it.
  unsigned threads = 0;
  std::stop_token stop;
  /// Called on the caller's thread about ten times a second, with the windows listed and all those of that listing.
  std::function<void(std::uint64_t, std::uint64_t)> on_progress{};

  /// These add tables to a slot's PAR sheet: the chance of every win, and what one more of each symbol on each reel
  /// does to the return. Other games ignore them.
  bool every_win = false;
  bool symbol_effects = false;
  /// In blackjack and video poker, this asks for the value of each way to play a hand, such as "10 6 v 10".
  std::string hand{};
};

/// A solved way to play a bet, for a player who cannot cover all that the best play may stake.
struct ShortPlay {
  Experiment experiment;
  std::shared_ptr<const Narrator> narrator;
};

/// A game with its rules fixed by a game file. Methods throw InputError for a bet that the game does not have.
class Ruleset {
 public:
  virtual ~Ruleset() = default;

  /// Every bet by its full name, the default first. Empty for a game with no choice of bets.
  [[nodiscard]] virtual std::vector<std::string> bets() const { return {}; }

  /// A bet to simulate, with its exact model and the file's claims about it. An empty name is the default bet.
  /// Once a stop is requested, the model may lack figures that the game has.
  [[nodiscard]] Experiment experiment(const std::string& bet = "", const std::stop_token& stop = {}) const;

  /// `experiment` and `breakdown` spend only as long on solving as a short run is worth. This gives what they returned
  /// the figures that a run of `plan.rounds` is worth. It keeps its claims, and all else if it is stopped.
  void solve_for_run(const RunPlan& plan, Experiment& experiment) const;

  /// A bet to play, without the time that it takes to solve it. An empty name is the default bet.
  [[nodiscard]] virtual std::shared_ptr<const Game> game_for(const std::string& bet) const;

  /// The exact figures, with the claims checked.
  [[nodiscard]] virtual Report exact(const ExactRequest& request) const;

  /// The parts that only some games have. They throw InputError in a game that lacks them.
  [[nodiscard]] virtual std::unique_ptr<Narrator> narrator(const std::string& bet) const;
  [[nodiscard]] virtual std::shared_ptr<const BettingTable> table() const;
  [[nodiscard]] virtual std::shared_ptr<const Auditor> auditor() const;
  /// What `round_rows` plays. By default a round has no columns of the game's own.
  [[nodiscard]] virtual std::shared_ptr<const RoundLister> lister(const std::string& bet) const;
  /// As `experiment`, with the same rounds. Its game is slower, and its report adds each paying combination.
  [[nodiscard]] virtual Experiment breakdown(const std::string& bet) const;

  /// Whether even one round of the bet needs a best play that must first be solved.
  [[nodiscard]] virtual bool has_choices(const std::string& /*bet*/) const { return false; }
  /// Does now, on these threads, any long solving that the bet's first use would do unseen.
  virtual void solve_ahead(const std::string& /*bet*/, unsigned /*threads*/,
                           const std::function<void(std::uint64_t, std::uint64_t)>& /*on_progress*/) const {}

  /// Each has a lower `max_stake` than the one before, and the first a lower one than the best play.
  [[nodiscard]] virtual std::vector<ShortPlay> short_plays(const std::string& /*bet*/) const { return {}; }

  GameSource source;

 protected:
  /// Adds the game's name, its warnings, and its claims about the experiment's bet.
  [[nodiscard]] Experiment with_source(Experiment experiment, const std::vector<Claim>& more_claims) const;

  /// Throws InputError unless it is empty, for a game with no choice of bets.
  static void refuse_bet(const std::string& bet);

  /// Fills in the experiment's bet, game and model.
  [[nodiscard]] virtual Experiment solve(const std::string& bet, const std::stop_token& stop) const = 0;

  /// The experiment for `solve_for_run`, or nothing if it would know no more.
  [[nodiscard]] virtual std::optional<Experiment> solve_further(const Experiment& /*known*/,
                                                                const RunPlan& /*plan*/) const {
    return std::nullopt;
  }
};

std::vector<std::string> built_in_games();

/// A built-in game, or else the game file at that path. Throws InputError, naming the file and the line.
std::unique_ptr<Ruleset> load_game(const std::string& name_or_path);

/// A game from the text of a game file. `label` names it in messages. Files that the text names are looked for in
/// `folder`; with no folder they are refused.
std::unique_ptr<Ruleset> parse_game(std::string_view text, const std::string& label,
                                    const std::optional<std::filesystem::path>& folder = std::nullopt);

}  // namespace longrun
