#pragma once

#include <string>

#include "longrun/games/sheet.hpp"

namespace longrun {

/// Adds what a bet's sheet lacks, from runs on `request.seed`. Returns the rounds of the main run, which are 0 if it
/// lacks nothing. Only a `whole` sheet gets the table of combinations, and the claims of the request.
std::uint64_t add_simulated_figures(Findings& sheet, const std::string& bet, bool is_whole, const SheetRequest& request,
                                    std::vector<std::string>& warnings);

}  // namespace longrun
