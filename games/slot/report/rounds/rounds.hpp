#pragma once

// How a slot shows its rounds: told one by one, as rows of a table, and in the window that the browser draws.

#include <memory>

#include "games/play/narration.hpp"
#include "games/rows/round_lister.hpp"
#include "games/slot/play/slot_game.hpp"
#include "longrun/games/catalogue.hpp"

namespace longrun::slot {

std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const SlotGame> game);

std::shared_ptr<const RoundLister> make_lister(std::shared_ptr<const SlotGame> game);

SlotLayout layout_of(const Machine& machine);

}  // namespace longrun::slot
