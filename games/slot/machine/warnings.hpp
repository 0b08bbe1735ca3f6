#pragma once

#include <string>
#include <vector>

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// [features.NAME], or [free_spins], in the file that the feature was read from.
const FileValue& table_of_feature(const FileValue& root, const std::string& name);

/// Warns of what is allowed but is probably a mistake. The machine must have been read from `root`.
std::vector<std::string> likely_mistakes(const Machine& machine, const FileValue& root);

/// Refuses a symbol of [pays] that is on no reel, if a reel has a like name that is in no rule or has no pays. The
/// machine must have been read from `root`.
void refuse_misspelt_symbols(const Machine& machine, const FileValue& root);

}  // namespace longrun::slot
