#include "games/slot/model/window.hpp"

#include <bit>

namespace longrun::slot {

Cells Window::remove(Cells gone) {
  if (with_values_.any()) {
    move_values(gone);
  }
  Cells gaps;
  for (Cells left = gone; left.any();) {
    const std::size_t reel = reel_of(*left.begin());
    const unsigned rows = left.rows_on(reel);
    left -= Cells::column(reel);

    // Every symbol is copied, and one that goes is overwritten by the next, so the loop has no branch to mispredict.
    Symbol* const column = &symbols_[cell_at(reel, 0)];
    std::size_t unfilled = heights()[reel];
    for (std::size_t row = unfilled; row-- > 0;) {
      column[unfilled - 1] = column[row];
      unfilled -= 1U - ((rows >> row) & 1U);
    }
    gaps |= Cells::column(reel, unfilled);
  }
  return gaps;
}

void Window::move_values(Cells gone) {
  std::array<std::uint32_t, max_cells> moving;
  std::size_t count = 0;
  const Cells staying = with_values_ - gone;
  for (const std::size_t cell : staying) {
    moving[count++] = value(cell);
  }
  with_values_ = above_one_ = Cells();
  count = 0;
  for (const std::size_t cell : staying) {
    const auto fall = static_cast<std::size_t>(std::popcount(gone.rows_on(reel_of(cell)) >> row_of(cell)));
    set_value(cell + fall, moving[count++]);
  }
}

}  // namespace longrun::slot
