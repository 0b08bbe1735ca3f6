#pragma once

#include <string>
#include <vector>

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// Refuses a symbol of [pays] that is on no reel, if a reel has a like name that is in no rule or has no pays. The
/// machine must have been read from `root`.
void refuse_misspelt_symbols(const Machine& machine, const FileValue& root);

/// Warns of more symbols that pay less than fewer, and of a scatter that also pays on lines or ways.
std::vector<std::string> odd_pays(const Machine& machine);

}  // namespace longrun::slot
