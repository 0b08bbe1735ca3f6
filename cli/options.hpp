#pragma once

// The options that several commands share, and how they are read.

#include <memory>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "longrun/analysis/simulation.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::cli {

/// The shared option of that name.
Option shared(const std::string& name);

std::unique_ptr<Ruleset> read_game(const Arguments& arguments);

/// From `--seed`, or else from the system.
std::uint64_t read_seed(const Arguments& arguments);

Isa read_isa(const Arguments& arguments);

/// From `--seed`, `--threads` and `--isa`.
RunPlan read_plan(const Arguments& arguments, std::uint64_t rounds);

/// From `--alpha` and `--confidence`.
CheckOptions read_check_options(const Arguments& arguments);

std::vector<Claim> read_claims(const Arguments& arguments);

}  // namespace longrun::cli
