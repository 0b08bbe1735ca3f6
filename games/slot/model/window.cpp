#include "games/slot/model/window.hpp"

#include <bit>

namespace longrun::slot {

void Window::put(Cells cells, Symbol symbol) {
  for (const std::size_t cell : cells) {
    symbols_[cell] = symbol;
  }
  with_values_ -= cells;
  above_one_ -= cells;
  sharing_ -= cells;
  with_cash_ -= cells;
}

void Window::copy(std::size_t cell, const Window& source, std::size_t source_cell) {
  const bool has_cash = source.with_cash_.contains(source_cell);
  const Credits cash = source.cash(source_cell);
  put(cell, source[source_cell]);
  if (has_cash) {
    set_cash(cell, cash);
  }
}

Cells Window::remove(Cells gone) {
  gone -= top_row();
  if ((with_values_ | with_cash_).any()) {
    move_values(gone);
  }
  Cells gaps;
  for (std::size_t reel = 0; reel < max_reels && heights()[reel] != 0; ++reel) {
    const unsigned rows = gone.rows_on(reel);
    // Every symbol is copied, and one that goes is overwritten by the next, so the loop has no branch to mispredict.
    Symbol* const column = &symbols_[cell_at(reel, 0)];
    std::size_t unfilled = heights()[reel];
    for (std::size_t row = unfilled, first = first_row(reel); row-- > first;) {
      column[unfilled - 1] = column[row];
      unfilled -= 1U - ((rows >> row) & 1U);
    }
    gaps |= Cells::column(reel, unfilled);
  }
  return gaps - top_row();
}

void Window::move_values(Cells gone) {
  const auto move_all = [&](Cells cells, const auto& get, const auto& clear, const auto& set) {
    std::array<decltype(get(0)), max_cells> moving;
    std::size_t count = 0;
    for (const std::size_t cell : cells) {
      moving[count++] = get(cell);
    }
    clear();
    count = 0;
    for (const std::size_t cell : cells) {
      const unsigned gone_below = top_row().contains(cell) ? 0 : gone.rows_on(reel_of(cell)) >> row_of(cell);
      set(cell + static_cast<std::size_t>(std::popcount(gone_below)), moving[count++]);
    }
  };
  move_all(
      with_values_ - gone, [&](std::size_t cell) { return value(cell); },
      [&] { with_values_ = above_one_ = sharing_ = Cells(); },
      [&](std::size_t cell, std::uint32_t moved) { set_value(cell, moved); });
  move_all(
      with_cash_ - gone, [&](std::size_t cell) { return cash_[cell]; }, [&] { with_cash_ = Cells(); },
      [&](std::size_t cell, Credits moved) { set_cash(cell, moved); });
}

}  // namespace longrun::slot
