#pragma once

#include <string>
#include <vector>

namespace longrun {
class Cluster;
}  // namespace longrun

namespace longrun::cli {

/// Makes the library's messages name options and commands as they are typed here.
void word_options_as_flags();

/// Runs the command that `words` name, reports any error, and returns the exit status. The cluster may be null.
int run_program(std::vector<std::string> words, Cluster* cluster);

}  // namespace longrun::cli
