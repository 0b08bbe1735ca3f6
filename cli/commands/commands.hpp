#pragma once

#include "cli/command.hpp"

namespace longrun::cli {

Command run_command();
Command exact_command();
Command play_command();
Command session_command();
Command audit_command();
Command serve_command();
Command list_command();
Command rng_command();

}  // namespace longrun::cli
