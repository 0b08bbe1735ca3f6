#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "longrun/games/definition.hpp"

namespace longrun {

/// A name as one step of a key path, in quotes if it needs them.
std::string quoted_key(const std::string& name);

/// Null unless it is a table with that key.
const GameValue* entry_of(const GameValue& table, std::string_view key);

/// Nothing unless it is a whole or a decimal number.
std::optional<double> number_of(const GameValue& value);

/// Calls `visit` with the key path, which ends in a dot unless it is empty, and the value of every table of rules in
/// the game. It leaves out the tables whose keys are the user's own names, such as `features` and `pays`.
void for_each_table(const GameDefinition& game,
                    const std::function<void(const std::string& path, const GameValue& table)>& visit);

}  // namespace longrun
