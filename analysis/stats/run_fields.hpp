#pragma once

#include <string>

#include "longrun/analysis/simulation.hpp"

namespace longrun {

inline constexpr double min_alpha = 1e-12;

/// Throws InputError unless both are probabilities that the checks can work with.
void check_levels(double alpha, double confidence);
void check_confidence(double confidence);

/// Fills in `run` and `execution`. `count_key` names what the run counted, such as "rounds".
void record_run(Report& report, const std::string& count_key, const RunPlan& plan, const RunResult& result,
                const CheckOptions& options);

}  // namespace longrun
