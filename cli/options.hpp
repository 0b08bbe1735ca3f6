#pragma once

// The options that several commands share, and how they are read.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "command.hpp"
#include "longrun/games/runs.hpp"
#include "longrun/games/sweep.hpp"

namespace longrun::cli {

/// The shared option of that name.
Option shared(const std::string& name);

/// What `--encoding` says of this file, or an empty string.
std::string read_encoding(const Arguments& arguments, const std::filesystem::path& path);

GameDefinition load_definition(const Arguments& arguments, const std::string& name);

/// `--set` applies to `--game` alone, so that `--against` can name the game as it was.
GameDefinition read_game(const Arguments& arguments, const std::string& key = "--game");
/// The same, where a `--set` may list values.
Sweep read_sweep(const Arguments& arguments);

/// From `--seed`, or else from the system.
std::uint64_t read_seed(const Arguments& arguments);

/// For output that has no place for its seed: says on standard error which one was taken from the system.
void name_unasked_seed(const Arguments& arguments, std::uint64_t seed);

/// 0 if it is left out.
unsigned read_threads(const Arguments& arguments);

Isa read_isa(const Arguments& arguments);
double read_alpha(const Arguments& arguments);
double read_confidence(const Arguments& arguments);
std::vector<Claim> read_claims(const Arguments& arguments);

/// The game, the strategies and the terms that `session` and `play` share. It adds the files read to `inputs`.
SessionRequest read_session(const Arguments& arguments, std::vector<std::filesystem::path>& inputs);

/// Solves a script's choices now, with the progress shown as in a run.
void solve_with_progress(const Arguments& arguments, const Ruleset& rules);

/// Calls `play` with the options that `run` and `session` share, and delivers its report. Returns the exit status.
/// `counts_each` is as for `ProgressBar`.
int deliver_run(const Arguments& arguments, std::vector<std::filesystem::path> inputs, Cluster* cluster,
                const std::function<Report(const RunOptions&)>& play, bool counts_each = false);

}  // namespace longrun::cli
