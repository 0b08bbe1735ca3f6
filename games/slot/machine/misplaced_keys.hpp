#pragma once

// In TOML, a key that is written below a [table] belongs to that table.

#include <string>
#include <vector>

#include "games/slot/file/stray_key.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// The keys of a slot's top level, besides those that every game has.
std::vector<std::string> top_level_key_names();
bool is_top_level_key(const std::string& name);

/// Throws InputError with the fix if the entry is a key that belongs further up.
void refuse_if_misplaced(const StrayKeyError& error);

/// Refuses a key of a spin that has been read as a row of [pays], unless the machine is classic and has no [features].
void refuse_keys_among_pays(const Machine& machine, const FileValue& root, const std::vector<const FileValue*>& spins);

}  // namespace longrun::slot
