#pragma once

#include "games/file/game_bundle.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {

/// What was asked of `run` or `session`, with its games read. It holds nothing about the seed, the rounds or the
/// machine.
struct RunSpec {
  GameBundle game;
  /// It is empty for the default bet.
  std::string bet;
  double alpha = CheckOptions().alpha;
  double confidence = CheckOptions().confidence;

  /// These belong to a run.
  std::vector<Claim> claims;
  std::optional<GameBundle> against;
  bool breakdown = false;
  /// Only a run that goes on until its interval is this narrow has one.
  std::optional<double> precision;

  /// These belong to a session, which has at least one strategy. The numbers that are left out take their defaults.
  std::vector<StrategyScript> strategies;
  std::optional<std::uint64_t> unit;
  std::optional<std::uint64_t> bankroll;
  std::optional<std::uint64_t> goal;
  std::optional<std::uint64_t> max_rounds;
  std::optional<std::uint64_t> max_states;
  std::optional<std::uint64_t> max_shooters;
  std::vector<StrategyParameter> parameters;
};

/// These bytes are part of the state file's format.
std::string run_spec_bytes(const RunSpec& spec);

/// Throws InputError if the bytes are no run spec.
RunSpec run_spec_of_bytes(std::string_view bytes);

/// The spec's `precision`, without the time that it takes to read its games.
std::optional<double> precision_in_spec(std::string_view bytes);

}  // namespace longrun
