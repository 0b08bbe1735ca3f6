#pragma once

#include <memory>

#include "games/slot/fast/payer.hpp"
#include "games/slot/play/line_automaton.hpp"

namespace longrun::slot {

/// Pays the machine's lines. With no automaton, the lines that may win are paid by the readable rules.
std::unique_ptr<Payer> make_line_payer(const ClassicMode& mode, const LineAutomaton* automaton);

}  // namespace longrun::slot
