#pragma once

#include <memory>

#include "games/rows/round_cursor.hpp"
#include "longrun/games/rows.hpp"

namespace longrun {

/// A row of events for each round that `chosen` lists or, if that is null, for every round of the request.
std::unique_ptr<RowReader> event_rows(std::unique_ptr<Narrator> narrator, const RoundRowsRequest& request,
                                      std::unique_ptr<RowReader> chosen, RoundCursor::Jump jump);

}  // namespace longrun
