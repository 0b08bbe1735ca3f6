#pragma once

#include <string>

#include "command.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::cli {

/// The line for a POSIX shell that makes this report again: what was typed, with the seed that was used and the length
/// that an interrupted run reached. Where the report went is left out, so that running it overwrites nothing.
std::string reproducing_command(const Arguments& arguments, const Report& report);

/// The line that settles a failure that chance could explain: what was typed, with another seed, a longer run and no
/// state file. It is empty for any other report, and for a command that plays nothing.
std::string retesting_command(const Arguments& arguments, const Report& report);

/// The word, quoted if a shell would make anything else of it.
std::string shell_word(const std::string& word);

}  // namespace longrun::cli
