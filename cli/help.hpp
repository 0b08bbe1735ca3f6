#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace longrun::cli {

/// Examples come first, then the common options, and then the rest under their headings.
std::string command_help(const Command& command);

/// The same for the program, with its commands and the options of the first, which is the default.
std::string program_help(const std::vector<Command>& commands);

}  // namespace longrun::cli
