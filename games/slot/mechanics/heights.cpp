#include "games/slot/mechanics/heights.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

Cells Heights::cells() const {
  Cells all;
  for (std::size_t reel = 0; reel < by_reel.size(); ++reel) {
    all |= Cells::column(reel, rows(reel));
  }
  return all;
}

CountLimit Heights::cell_limit(bool allows_more) const {
  const std::size_t count = cells().count();
  return {.count = count,
          .reason = fmt::format("the window shows {}{}", are_drawn() ? "at most " : "", counted(count, "symbol")),
          .allows_more = allows_more};
}

void Heights::read(const ModeKeys& keys, const Mode& mode) {
  keys.allow_one_of({"rows", "heights"});
  by_reel.assign(mode.reel_count(), Drawn(1));
  if (const FileValue* heights = keys.find("heights", {"rows"})) {
    if (!pays_by(keys, "ways") && !pays_by(keys, "pay_anywhere")) {
      heights->fail(
          "changing heights do not go with lines or clusters; use 'rows', or set ways or pay_anywhere = true");
    }
    by_reel = read_drawn_by_reel(*heights, mode.reel_count(), max_rows);
  } else if (const FileValue* given = keys.find("rows", {"heights"})) {
    by_reel = read_drawn_by_reel(*given, mode.reel_count(), max_rows);
    if (are_drawn()) {
      given->fail("'rows' are the same on every spin; write 'heights' to have them drawn");
    }
  }
  top_row = mode.top_row.cells;
  for (const std::size_t reel : top_row.reels()) {
    if (rows(reel) > max_rows) {
      keys.value_or_table("top_row").fail(
          fmt::format("a reel shows at most {} cells with its top row; give reel {} fewer rows", max_rows, reel + 1));
    }
  }
  if (!are_drawn()) {
    fixed_shape = Shape{.top_row = top_row};
    for (std::size_t reel = 0; reel < by_reel.size(); ++reel) {
      fixed_shape->add_reel(reel, rows(reel));
    }
  }
}

std::string Heights::digest(const DigestText& /*text*/) const {
  return are_uniform() && rows(0) == 1 ? "" : fmt::format("rows {}\n", DigestText::by_reel(by_reel));
}

std::string Heights::words(const MachineWords& /*wording*/, const Mode& /*mode*/) const {
  return are_uniform() ? "" : fmt::format("The rows that a reel shows are {}\n", MachineWords::by_reel(by_reel));
}

void Heights::bound(WinBound& /*bound*/, const Mode& /*mode*/) const {}

void Heights::open(Spin& spin, const Mode& /*mode*/) const {
  if (fixed_shape) {
    spin.window.set_shape(*fixed_shape);
    return;
  }
  Shape shape{.top_row = top_row};
  for (std::size_t reel = 0; const Drawn& height : by_reel) {
    shape.add_reel(reel, height.draw(spin.draws) + top_row.rows_on(reel));
    ++reel;
  }
  spin.window.set_shape(shape);
}

}  // namespace longrun::slot
