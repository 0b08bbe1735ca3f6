#pragma once

#include "games/file/game_file.hpp"

namespace longrun::slot {

/// The file's keys, with the content of the table in place of each `pays` or `lines` that is the path of a CSV or of a
/// sheet. A value of such a table knows its line there.
FileValue with_named_tables(const GameFile& file);

}  // namespace longrun::slot
