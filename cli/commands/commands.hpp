#pragma once

#include "cli/command.hpp"

namespace longrun {
class BlockExecutor;
}  // namespace longrun

namespace longrun::cli {

/// The default first.
std::vector<Command> all_commands(BlockExecutor& executor);

Command run_command(BlockExecutor& executor);
Command exact_command();
Command play_command();
Command session_command(BlockExecutor& executor);
Command audit_command();
Command merge_command();
Command serve_command();
Command list_command();
Command rng_command();

}  // namespace longrun::cli
