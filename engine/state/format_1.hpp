#pragma once

#include "longrun/engine/tally.hpp"

namespace longrun {

/// Format 1 of the state file names no parts. This moves what such a tally holds to its places in `shape`. The caller
/// must check its size afterwards, since the file may be damaged.
void migrate_from_format_1(Tally& tally, const TallyShape& shape);

}  // namespace longrun
