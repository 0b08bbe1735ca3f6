#include "games/slot/report/rounds/scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

template <class FaceOf>
Faces faces_in(Cells window, Cells top_row, FaceOf face_at) {
  Faces rows;
  for (const std::size_t cell : window) {
    const std::size_t row = face_row(cell, top_row);
    rows.resize(std::max(rows.size(), row + 1), std::vector<Face>(window.reel_count()));
    rows[row][reel_of(cell)] = face_at(cell);
  }
  return rows;
}

// These count even under a wild that has expanded.
SymbolSet symbols_counted_when_covered(const Mode& mode) {
  SymbolSet symbols = mode.scatters.symbols() | mode.carried_meter.symbols;
  for (const Trigger& trigger : mode.triggers.list) {
    symbols |= trigger.symbols;
  }
  return mode.multiplier_symbol.symbol ? symbols.set(*mode.multiplier_symbol.symbol) : symbols;
}

}  // namespace

std::size_t face_row(std::size_t cell, Cells top_row) {
  return row_of(cell) + (top_row.any() && top_row.rows_on(reel_of(cell)) == 0 ? 1 : 0);
}

Faces faces_of(const Board& board, const MachineWords& wording) {
  const Window& window = board.paying_window();
  const SymbolSet still_counted = symbols_counted_when_covered(*board.mode);
  const auto value_of = [](const Tile& tile) { return tile.value > 1 ? fmt::format("x{}", tile.value) : ""; };
  return faces_in(window.cells(), window.top_row(), [&](std::size_t cell) {
    const Symbol symbol = window.symbol(cell);
    Face face{.name = wording.symbols[symbol],
              .value = value_of(window[cell]),
              .is_held = board.sticky.contains(cell),
              .is_revealed = board.revealed.contains(cell),
              .is_on_top = window.top_row().contains(cell),
              .cash = board.window.with_cash().contains(cell) ? wording.in_credits(board.window.cash(cell)) : "",
              .cell_multiplier = board.cell_multipliers.marked().contains(cell) ? board.cell_multipliers.at(cell) : 0};
    if (const Tile under = board.window[cell]; under.symbol != symbol && still_counted[under.symbol]) {
      face.value = trimmed(fmt::format("{} over {} {}", face.value, wording.symbols[under.symbol], value_of(under)));
    }
    for (const Split& split : board.mode->splits.list) {
      if (split.symbol == symbol) {
        face.name = wording.symbols[split.whole];
        face.times = split.times;
      }
    }
    return face;
  });
}

Faces faces_of(const HoldEvent& hold, const MachineWords& wording) {
  Faces faces = faces_in(hold.window, {}, [&](std::size_t cell) {
    const bool is_held = hold.held.contains(cell);
    return Face{.name = is_held ? "HELD" : "-", .wins = hold.taken.contains(cell), .is_held = is_held};
  });
  for (const auto& [cell, prize] : hold.prizes) {
    const Face shown = face_of(prize, wording);
    Face& face = faces[row_of(cell)][reel_of(cell)];
    face.name = std::array{"HELD", "DOUBLE", "COLLECT", "ADD ROW"}.at(static_cast<std::size_t>(prize.effect));
    face.value = trimmed(shown.name + " " + shown.value);
  }
  return faces;
}

Face face_of(const Prize& prize, const MachineWords& wording) {
  const std::string pay = prize.pay > 0 || !prize.award ? wording.in_credits(prize.pay) : "";
  if (prize.award) {
    return {.name = wording.features[prize.award->feature], .value = pay};
  }
  return prize.jackpot ? Face{.name = wording.jackpots[*prize.jackpot], .value = pay} : Face{.name = pay};
}

}  // namespace longrun::slot
