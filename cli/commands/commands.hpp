#pragma once

#include "cli/command.hpp"

namespace longrun {
class Crew;
}  // namespace longrun

namespace longrun::cli {

/// The default first.
std::vector<Command> all_commands(Crew& crew);

Command run_command(Crew& crew);
Command exact_command();
Command play_command();
Command session_command(Crew& crew);
Command audit_command();
Command merge_command();
Command serve_command();
Command list_command();
Command rng_command();

}  // namespace longrun::cli
