#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// A bet of a built-in game, solved once for all the tests.
const Experiment& built_in_experiment(const std::string& game, const std::string& bet = "");

/// The tally of a block's first rounds.
Tally play_block(const Game& game, Kernel& kernel, Block block, std::uint64_t rounds);

/// Checks that the game's kernel gives the tally of its rules, on every instruction set, at each of these lengths.
void check_kernel_against_rules(const Game& game, const std::vector<std::uint64_t>& lengths);

/// Round counts on each side of the edges of vectors, lanes and buffers.
std::vector<std::uint64_t> edge_lengths();

/// The report on a tally that was not played through the runner.
Report analyse_tally(const Experiment& experiment, const Tally& tally, const CheckOptions& options = {});

/// These three throw std::out_of_range if the name is not there.
const Check& check_named(const Findings& findings, const std::string& name);
const Metric& metric_named(const Findings& findings, const std::string& name);
const Measure& measure_named(const Model& model, const std::string& name);

}  // namespace longrun
