#pragma once

#include <string>
#include <vector>

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// [features.NAME], or [free_spins], in the file that the feature was read from.
const FileValue& table_of_feature(const FileValue& root, const std::string& name);

/// What is allowed but is probably a typo. `named` holds the names that the rules use.
std::vector<std::string> likely_typos(const Machine& machine, const std::vector<std::string>& named);

/// Warns of symbols that no rule names and that only end reels, if the game has reels in a CSV.
std::vector<std::string> likely_padding(const Machine& machine, const FileValue& root);

/// Warns of features that nothing starts, and of jackpots that nothing gives.
std::vector<std::string> unused_parts(const Machine& machine);

/// Warns of `sticky` and `keep` where they have no effect. The machine must have been read from `root`.
std::vector<std::string> idle_switches(const Machine& machine, const FileValue& root);

}  // namespace longrun::slot
