#pragma once

// Runs and sessions as the program plays them, with checkpoints, shards and clusters. A field is named as the option
// that messages name. Bad requests throw InputError before any play.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "longrun/analysis/simulation.hpp"
#include "longrun/games/definition.hpp"

namespace longrun {

/// A simulation of one bet, checked against its exact values.
struct RunRequest {
  GameDefinition game;
  /// Empty for the default bet.
  std::string bet;
  /// With neither this nor `precision`, the checkpoint's rounds, or else ten million.
  std::optional<std::uint64_t> rounds;
  /// Enough rounds to give the return to ± this: 0.0001 for 0.01 points. If the exact variance is not known, the run
  /// goes on until its interval is that narrow.
  std::optional<double> precision;
  /// To check as well as the game's own.
  std::vector<Claim> claims;
  /// A game of the same kind, whose exact values take the place of the game's own.
  std::optional<GameDefinition> against;
  double alpha = CheckOptions().alpha;
  double confidence = CheckOptions().confidence;
  /// For a slot: also report each source of return and each paying combination. The rounds are the same, but slower.
  bool breakdown = false;
};

/// A betting strategy in Lua.
struct StrategyScript {
  /// A built-in strategy, or else the file at that path. If `encoding` is empty, it is detected.
  static StrategyScript load(const std::string& name_or_path, const std::string& encoding = "");

  /// It names the script in messages.
  std::string label;
  std::string text;
};

/// Values for a parameter that strategies take, as they would be typed. Each strategy that takes it plays with each.
struct StrategyParameter {
  std::string name;
  std::vector<std::string> values;
};

/// Many sessions of a player with a bankroll, by each of some strategies on the same dice.
struct SessionRequest {
  /// The most that `unit`, `bankroll` and `goal` may be.
  static constexpr std::uint64_t amount_limit = 1'000'000'000'000;
  static constexpr std::uint64_t max_rounds_limit = 1'000'000'000;
  static constexpr std::uint64_t max_states_limit = 100'000'000;

  GameDefinition game;
  /// With none, one unit is staked on each round.
  std::vector<StrategyScript> strategies;
  /// The bet that a strategy for any bet uses. Empty for the default bet.
  std::string bet;
  /// By default the table's least stake, or 1 at a game that has no betting table.
  std::optional<std::uint64_t> unit;
  /// By default, what 100 units cost.
  std::optional<std::uint64_t> bankroll;
  /// The money at which to stop.
  std::optional<std::uint64_t> goal;
  /// The most spins or rolls before open bets are played out.
  std::optional<std::uint64_t> max_rounds;
  /// By default the checkpoint's, or else 100,000 at a betting table and 10,000 at any other game.
  std::optional<std::uint64_t> sessions;
  /// The most states to solve exactly: by default a million, and 0 for none.
  std::optional<std::uint64_t> max_states;
  double alpha = CheckOptions().alpha;
  double confidence = CheckOptions().confidence;
  /// At craps, the most seven-outs before open bets are played out. It has the limit of `max_rounds`.
  std::optional<std::uint64_t> max_shooters{};
  std::vector<StrategyParameter> parameters{};
};

/// One session of a run, to play again and narrate.
struct SessionReplay {
  std::uint64_t seed = 0;
  /// Its number in the run, from 1.
  std::uint64_t session = 1;
  /// Whether the report lists each round and each decision, for the first 100,000 rounds.
  bool lists_rounds = false;
  /// Is given lines for people as play goes on.
  std::function<void(std::string_view)> say;
  std::stop_token stop;
};

/// Part `number`, from 1, of a run that is cut into `count` parts.
struct RunShard {
  static constexpr std::uint64_t count_limit = 1'000'000;

  std::uint64_t number = 1;
  std::uint64_t count = 1;
};

/// Carries messages between the processes that share a run. Rank 0 leads, and the others talk to it alone.
class Cluster {
 public:
  virtual ~Cluster() = default;

  [[nodiscard]] virtual unsigned ranks() const = 0;
  /// Messages must arrive whole and in order. One may be empty.
  virtual void send(unsigned rank, const std::string& message) = 0;
  /// Waits for the next message from that rank.
  virtual std::string receive(unsigned rank) = 0;

  /// The threads of this process, for a run that names no number.
  [[nodiscard]] virtual unsigned threads() const { return usable_cores(); }
  /// Tells rank 0 that another rank was stopped, which ends the run early.
  virtual void on_rank_stopped() {}
};

/// How a request is played. Only the seed and the shard bear on the result.
struct RunOptions {
  /// By default the checkpoint's, or else `random_seed()`.
  std::optional<std::uint64_t> seed;
  /// 0 means `usable_cores()`.
  unsigned threads = 0;
  Isa isa = best_isa();

  /// The run is saved to this file as it goes, and resumes from it. If the last save fails, the report's `execution`
  /// has `unsaved`.
  std::optional<std::filesystem::path> checkpoint;
  /// The seconds between saves, up to a day. By default 5.
  std::optional<double> checkpoint_every;
  /// It needs a seed and a checkpoint.
  std::optional<RunShard> shard;
  /// If given, this process is its rank 0, and the others are in `work_for_cluster`.
  Cluster* cluster = nullptr;

  /// Once a stop is requested, the run ends early, and the report is of the rounds finished.
  std::stop_token stop;
  /// Is given the rounds that this call has played, and those that it has to play. It is called on the caller's
  /// thread: as play starts, about ten times a second, and as play ends.
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress;
  /// Is told at once of trouble that does not end the run, such as a save that failed.
  std::function<void(const std::string&)> on_warning;
  /// Is told the parts done and all the parts, while a large script's best play is solved before the first round.
  std::function<void(std::uint64_t done, std::uint64_t total)> on_solving{};
};

/// A seed from the system.
std::uint64_t random_seed();

Report run_game(const RunRequest& request, const RunOptions& options = {});

Report run_sessions(const SessionRequest& request, const RunOptions& options = {});

/// The request must come to one strategy. Its session is the same whatever strategies it was run beside.
Report replay_session(const SessionRequest& request, const SessionReplay& replay);

/// The report of a whole run, from the checkpoint of each of its shards. `stop` gives up any long exact solving.
Report merge_checkpoints(const std::vector<std::filesystem::path>& paths, const std::stop_token& stop = {});

/// For every rank but 0: plays what it is given, for any number of runs, until it is dismissed. It reads no files.
void work_for_cluster(Cluster& cluster, const std::stop_token& stop = {});

/// For rank 0, after its last run.
void dismiss_cluster(Cluster& cluster);

/// The observed return after some rounds.
struct ReturnEstimate {
  std::uint64_t rounds = 0;
  double rtp = 0;
};

/// Is given the estimates at doubling round counts, and then the latest one.
using EstimateListener = std::function<void(const std::vector<ReturnEstimate>&)>;

/// Gives the same report as `simulate`, and calls `listen` about ten times a second on the way. Threads finish their
/// blocks out of order, so only the last call's estimates depend on the seed alone.
Report simulate_live(const Experiment& experiment, const RunPlan& plan, const EstimateListener& listen,
                     const CheckOptions& options = {});

}  // namespace longrun
