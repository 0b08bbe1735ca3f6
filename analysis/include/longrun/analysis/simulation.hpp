#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "longrun/analysis/model.hpp"
#include "longrun/analysis/report.hpp"
#include "longrun/engine/game.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun {

/// A figure that a game is said to have: "192/216" must be the exact value, "89%" must be it rounded, and ">= 85%" is a
/// bound on it.
struct Claim {
  std::string metric;
  std::string value;
  /// Where it was made, for messages: a file and line, or an option.
  std::string origin;
};

/// A claim as it is typed, such as "rtp=89%" or "rtp>=85%". Throws InputError for any other text.
Claim parse_claim(const std::string& typed);

/// A game and a bet, with both their sides: the rules to play and the model to check them against.
struct Experiment {
  GameInfo info;
  /// Empty for a game with no choice of bets.
  std::string bet;
  std::shared_ptr<const Game> game;
  Model model;
  std::vector<Claim> claims;
  std::vector<std::string> warnings;
  /// If it is given, it adds the game's own tables to the report on a run.
  std::function<void(Report&, const Tally&, double confidence)> add_tables;
};

struct CheckOptions {
  /// The chance that a correct game fails the run, all checks together.
  double alpha = 0.001;
  double confidence = 0.95;
  /// Checks against this experiment's model in place of the game's own.
  const Experiment* against = nullptr;
};

/// Plays the rounds and checks them. Throws InputError before it starts if an option or a claim cannot be used.
Report simulate(const Experiment& experiment, const RunPlan& plan, const CheckOptions& options = {});

/// The report on a run that has been played.
Report analyse(const Experiment& experiment, const RunPlan& plan, const RunResult& result,
               const CheckOptions& options = {});

/// The exact figures alone, with the claims checked.
Report exact_report(const Experiment& experiment);

/// The rounds that give the return to ± `precision` (0.0001 for 0.01 points), from the exact variance.
std::uint64_t rounds_for_precision(const Model& model, double precision, double confidence);

}  // namespace longrun
