#pragma once

#include <vector>

#include "command.hpp"

namespace longrun {
class Cluster;
}  // namespace longrun

namespace longrun::cli {

/// The default comes first. With a cluster, runs and sessions are spread over it.
std::vector<Command> all_commands(Cluster* cluster);

Command run_command(Cluster* cluster);
Command exact_command();
Command tune_command();
Command compare_command();
Command play_command();
Command rounds_command();
Command export_command();
Command session_command(Cluster* cluster);
Command audit_command();
Command merge_command();
Command serve_command();
Command list_command();
Command rng_command();
Command bench_command();

}  // namespace longrun::cli
