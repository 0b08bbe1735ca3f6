#include "games/slot/fast/lanes/cued_lines.hpp"

#include <bit>

namespace longrun::slot::lanes {

CuedLines::CuedLines(const Layout& layout, const Passes& passes, Batch& batch)
    : layout_(layout), passes_(passes), batch_(batch) {
  batch.cued_lines.resize(layout.cues_lines() ? layout.line_planes() : 0);
  if (layout.cues_lines() && layout.carried_wilds.none() && layout.reels * symbol_bits < 64) {
    answers_.resize(std::size_t{1} << place_bits);
  }
}

[[gnu::flatten]] void CuedLines::pay() {
  LaneList list;
  for (std::size_t plane = 0; plane < batch_.cued_lines.size(); ++plane) {
    const Plane& lines = batch_.cued_lines[plane];
    for (const std::size_t lane : passes_.list_set({&lines, 1}, batch_.count, list)) {
      for (unsigned rest = batch_.cued[lane] == 0 ? lines[lane] : 0U; rest != 0; rest &= rest - 1) {
        pay_line(layout_.mode.lines.paths[(plane * plane_lines) + static_cast<std::size_t>(std::countr_zero(rest))],
                 lane);
      }
    }
  }
}

void CuedLines::pay_line(const Line& line, std::size_t lane) {
  // A list of wins needs more than is remembered.
  if (answers_.empty() || batch_.wins != nullptr) {
    for (const auto& [won, reels] : ask_rules(line, lane)) {
      add(line, lane, won, reels);
    }
    return;
  }
  std::uint64_t symbols = 0;
  for (const Plane* top = batch_.paying; const std::size_t row : line) {
    symbols = (symbols << symbol_bits) | top[row][lane];
    top += layout_.rows;
  }
  Answer& answer = answers_[(symbols * 0x9e3779b97f4a7c15) >> (64 - place_bits)];
  if (answer.symbols != symbols) [[unlikely]] {
    const auto [left, right] = ask_rules(line, lane);
    answer = {
        .symbols = symbols, .pays = {left.combination.pay, right.combination.pay}, .reels = {left.reels, right.reels}};
  }
  add(line, lane, {.pay = answer.pays[0]}, answer.reels[0]);
  add(line, lane, {.pay = answer.pays[1]}, answer.reels[1]);
}

std::array<LineWin, 2> CuedLines::ask_rules(const Line& line, std::size_t lane) const {
  std::array<Tile, max_reels> tiles;
  for (std::size_t reel = 0; reel < line.size(); ++reel) {
    tiles[reel] = batch_.tile(layout_, reel, line[reel], lane);
  }
  return line_wins(layout_.mode, std::span(tiles).first(line.size()));
}

void CuedLines::add(const Line& line, std::size_t lane, const Combination& won, unsigned reels) {
  Credits win = won.pay;
  if (win == 0) {
    return;
  }
  if (layout_.multiplies_cells) {
    win = saturated_product(win, batch_.win_on_cells(layout_, lane, cells_of(line, reels)));
  }
  batch_.credits[lane] = saturated_sum(batch_.credits[lane], win);
  batch_.list_win(lane, won, win);
  Plane* const marks = batch_.won.data();
  for (std::size_t reel = 0, end = batch_.won.empty() ? 0 : line.size(), rows = layout_.rows; reel < end; ++reel) {
    marks[(reel * rows) + line[reel]][lane] |= static_cast<std::uint8_t>((reels >> reel) & 1U);
  }
}

}  // namespace longrun::slot::lanes
