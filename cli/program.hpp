#pragma once

#include <string>
#include <vector>

#include "engine/run/block_executor.hpp"

namespace longrun::cli {

/// Makes the library's messages name options and commands as they are typed here.
void word_options_as_flags();

/// Runs the command that `words` name, reports any error, and returns the exit status. `executor` plays the long runs.
int run_program(std::vector<std::string> words, BlockExecutor& executor);

}  // namespace longrun::cli
