#pragma once

#include <functional>
#include <memory>

#include "longrun/games/rows.hpp"

namespace longrun {

/// It gives the draws at the start of a round, or null if earlier rounds must be played to get there.
using RoundJump = std::function<std::unique_ptr<Draws>(std::uint64_t round)>;

/// A row of events for each round that `chosen` lists or, if that is null, for every round of the request.
std::unique_ptr<RowReader> event_rows(std::unique_ptr<Narrator> narrator, const RoundRowsRequest& request,
                                      std::unique_ptr<RowReader> chosen, RoundJump jump);

}  // namespace longrun
