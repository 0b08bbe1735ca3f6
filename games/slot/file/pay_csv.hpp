#pragma once

#include "games/file/game_file.hpp"

namespace longrun::slot {

/// The file's keys, with a table in place of each `pays` that is the path of a CSV or of a sheet. A value of such a
/// table knows its line there.
FileValue with_pay_files(const GameFile& file);

}  // namespace longrun::slot
