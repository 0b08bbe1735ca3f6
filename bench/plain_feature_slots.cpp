#include "bench/checked_loop.hpp"
#include "bench/plain_line_slots.hpp"
#include "bench/plain_tumbling_slots.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::bench {
namespace {

template <class Slot>
PlainLoop loop_on_tables_of(const Game& game) {
  return checked_loop(Slot(dynamic_cast<const slot::SlotGame&>(game).machine()), game);
}

}  // namespace

PlainLoop plain_slot_clusters(const Game& game) { return loop_on_tables_of<PlainClusters>(game); }

PlainLoop plain_slot_anywhere(const Game& game) { return loop_on_tables_of<PlainAnywhere>(game); }

PlainLoop plain_slot_heights(const Game& game) { return loop_on_tables_of<PlainHeights>(game); }

PlainLoop plain_slot_hold(const Game& game) { return loop_on_tables_of<PlainHold>(game); }

PlainLoop plain_slot_expanding(const Game& game) { return loop_on_tables_of<PlainExpanding>(game); }

PlainLoop plain_slot_tumbling_lines(const Game& game) { return loop_on_tables_of<PlainTumblingLines>(game); }

}  // namespace longrun::bench
