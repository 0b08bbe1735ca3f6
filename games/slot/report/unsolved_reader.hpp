#pragma once

#include <memory>

#include "analysis/stats/tally_reader.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// For a classic machine whose distribution is not known. It gives the return a tail, from the largest win.
std::shared_ptr<const TallyReader> make_unsolved_reader(const SlotGame& game);

}  // namespace longrun::slot
