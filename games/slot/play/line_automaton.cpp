#include "games/slot/play/line_automaton.hpp"

#include "games/slot/play/tile_automaton.hpp"

namespace longrun::slot {

// A classic wild has one multiplier, so the letters are the symbols.
std::optional<LineAutomaton> make_line_automaton(const ClassicMode& mode) {
  std::optional<TileAutomaton> by_tiles =
      make_tile_automaton(mode.rules(), TileLetters(mode.rules(), mode.symbol_count()), LineReading::all);
  if (!by_tiles) {
    return std::nullopt;
  }
  LineAutomaton automaton{.symbol_count = by_tiles->letter_count, .next = std::move(by_tiles->next)};
  for (const TileAutomaton::Wins& wins : by_tiles->endings) {
    automaton.combinations.push_back(wins.front());
  }
  return automaton;
}

}  // namespace longrun::slot
