#include "games/slot/mechanics/top_row.hpp"

#include <fmt/format.h>

#include "games/slot/file/strips.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void TopRow::declare(const ModeKeys& keys) {
  if (const FileValue* table = keys.find("top_row")) {
    allow_in_table(*table, {"strip", "on_reels"});
    strip = read_strip(table->require("strip", R"(["A", "WILD", "B", "C"])"), keys.file.symbols);
  }
}

void TopRow::read(const ModeKeys& keys, const Mode& mode) {
  if (!in_use()) {
    return;
  }
  const FileValue& table = *keys.find("top_row");
  if (!pays_by(keys, "ways") && !pays_by(keys, "pay_anywhere")) {
    table.fail("a top row does not go with lines or clusters; set ways or pay_anywhere = true, or top_row = false");
  }
  for (const std::size_t reel : read_reel_numbers(table.require("on_reels", "[2, 3, 4, 5]"), mode.reel_count(), 1)) {
    cells |= Cells::only(cell_at(reel, 0));
  }
}

std::string TopRow::digest(const DigestText& text) const {
  return fmt::format("top row on {}{}\n", DigestText::reels(cells), text.strip(*strip));
}

std::string TopRow::words(const MachineWords& /*wording*/, const Mode& mode) const {
  return fmt::format("A top row adds a cell to {}, and shows its strip from left to right{}\n",
                     MachineWords::reels(cells), mode.tumble.in_use() ? "; in a tumble its cells slide left" : "");
}

void TopRow::show(ReelSymbols& shown, const Mode& /*mode*/) const {
  for (const std::size_t cell : cells) {
    shown[reel_of(cell)] |= strip->symbol_set();
  }
}

void TopRow::open(Spin& spin, const Mode& /*mode*/) const { spin.top_row_stop = strip->draw_stop(spin.draws); }

void TopRow::fill(Spin& spin, const Mode& /*mode*/) const {
  Cells empty = cells;
  if (spin.tumbles > 0) {
    for (const std::size_t cell : cells - spin.won) {
      spin.window.copy(*empty.begin(), spin.window, cell);
      empty -= Cells::only(*empty.begin());
    }
    spin.top_row_stop += static_cast<std::uint32_t>(empty.count());
  }
  for (std::size_t place = cells.count() - empty.count(); const std::size_t cell : empty) {
    spin.window.put(cell, {.symbol = strip->at(spin.top_row_stop, place++)});
  }
  spin.landed |= empty;
}

}  // namespace longrun::slot
