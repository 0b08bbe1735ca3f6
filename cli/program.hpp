#pragma once

#include <string>
#include <vector>

#include "engine/run/block_executor.hpp"

namespace longrun::cli {

/// Runs the command that `words` name, reports any error, and returns the exit status. `executor` plays the long runs.
int run_program(std::vector<std::string> words, BlockExecutor& executor);

}  // namespace longrun::cli
