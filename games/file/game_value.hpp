#pragma once

#include <string>

#include "games/file/file_value.hpp"
#include "longrun/games/definition.hpp"

namespace longrun {

GameValue game_value_of(const FileValue& value);

/// The text of a game file with these keys. Below the top level, keys keep their order.
std::string toml_document(const GameValue& root);

}  // namespace longrun
