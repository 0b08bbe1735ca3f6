#pragma once

#include <string>

#include "games/slot/events/events.hpp"

namespace longrun::slot {

/// Appends a round's events as a JSON list, which fits data/events.schema.json.
void write_events_json(const RoundEvents& round, const Machine& machine, const Bet& bet, std::string& text);

}  // namespace longrun::slot
