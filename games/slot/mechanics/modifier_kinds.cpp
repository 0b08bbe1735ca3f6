#include "games/slot/mechanics/modifier_kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

Drawn read_put_symbol(const FileValue& table, const ModeKeys& keys) {
  return read_drawn_symbol(table.require("symbol", R"("WILD")"), keys.file.symbols);
}

void show_on(Cells cells, const SymbolSet& symbols, ReelSymbols& shown) {
  std::ranges::for_each(cells.reels(), [&](std::size_t reel) { shown[reel] |= symbols; });
}

Cells put_symbol(Spin& spin, Cells cells, std::uint32_t symbol) {
  spin.window.put(cells, static_cast<Symbol>(symbol));
  return spin.landed = cells;
}

// Places count from the reel's highest cell, and may be above it.
std::size_t stop_at(const Strip& strip, std::size_t stop, int place) {
  return (stop + ((strip.size() - 1) * max_rows) + static_cast<std::size_t>(place + int{max_rows})) % strip.size();
}

}  // namespace

void PlaceModifier::read(const FileValue& table, const ModeKeys& keys, const Mode& mode) {
  allow_in_table(table, {"kind", "chance", "symbol", "count", "on_reels"});
  symbol = read_put_symbol(table, keys);
  count = read_drawn(table.require("count", "{ 2 = 5, 3 = 1 }"), max_cells);
  reels = read_on_reels(table, mode.reel_count());
}

std::string PlaceModifier::digest(const DigestText& text) const {
  return fmt::format("{} count {} on {}", text.drawn_symbol(symbol), DigestText::drawn(count),
                     DigestText::reels(reels));
}

std::string PlaceModifier::words(const MachineWords& wording) const {
  return fmt::format("{} is placed in {} of the cells of {} that show another symbol", wording.drawn_symbol(symbol),
                     MachineWords::drawn(count), MachineWords::reels(reels));
}

void PlaceModifier::show(ReelSymbols& shown) const { show_on(reels, drawn_symbols(symbol), shown); }

Cells PlaceModifier::act(Spin& spin, Cells free, const Mode& /*mode*/) const {
  const std::uint32_t placed = symbol.draw(spin.draws);
  const std::uint32_t wanted = count.draw(spin.draws);
  const Cells open = (free & reels) - spin.window.showing(static_cast<Symbol>(placed));
  if (open.count() <= wanted) {
    return put_symbol(spin, open, placed);
  }
  std::array<std::uint8_t, max_cells> left;
  std::uint32_t size = 0;
  for (const std::size_t cell : open) {
    left[size++] = static_cast<std::uint8_t>(cell);
  }
  Cells chosen;
  for (std::uint32_t taken = 0; taken < wanted; ++taken) {
    std::uint8_t& cell = left[spin.draws.below(size)];
    chosen |= Cells::only(cell);
    cell = left[--size];
  }
  return put_symbol(spin, chosen, placed);
}

void ReplaceModifier::read(const FileValue& table, const ModeKeys& keys, const Mode& mode) {
  allow_in_table(table, {"kind", "chance", "from", "symbol"});
  const FileValue& given = table.require("from", R"("J")");
  from = keys.file.symbols.symbol_or_group(given);
  symbol = read_put_symbol(table, keys);
  if ((from & ~mode.modifiers.spared).none() && !keys.is_inherited("modifiers")) {
    given.fail("a modifier does not replace the symbol of a scatter or a trigger; name another");
  }
  if (!keys.is_inherited("modifiers")) {
    mode.mystery.refuse_alone(from, given, "a modifier acts");
  }
}

std::string ReplaceModifier::digest(const DigestText& text) const {
  return fmt::format("{} by {}", text.symbols(from), text.drawn_symbol(symbol));
}

std::string ReplaceModifier::words(const MachineWords& wording) const {
  return fmt::format("every {} is replaced by {}", wording.any_of(from), wording.drawn_symbol(symbol));
}

void ReplaceModifier::show(ReelSymbols& shown) const {
  for (SymbolSet& on_reel : shown) {
    on_reel |= (on_reel & from).any() ? drawn_symbols(symbol) : SymbolSet();
  }
}

Cells ReplaceModifier::act(Spin& spin, Cells free, const Mode& /*mode*/) const {
  const Cells cells = free & spin.window.showing(from);
  return cells.any() ? put_symbol(spin, cells, symbol.draw(spin.draws)) : cells;
}

void BlockModifier::read(const FileValue& table, const ModeKeys& keys, const Mode& mode) {
  allow_in_table(table, {"kind", "chance", "symbol", "size", "on_reels"});
  if (mode.heights.are_drawn()) {
    table.fail("a block does not go with changing heights; give these spins 'rows'");
  }
  symbol = read_put_symbol(table, keys);
  const FileValue& size = table.require("size", "[2, 2]");
  width = static_cast<std::size_t>(size.list(2, 2).front().whole(1, max_reels));
  height = static_cast<std::size_t>(size.list(2, 2).back().whole(1, max_rows));
  const Cells room = read_on_reels(table, mode.reel_count()) & mode.heights.cells();
  for (std::size_t left = 0; left + width <= mode.reel_count(); ++left) {
    for (std::size_t top = 0; top + height <= max_rows; ++top) {
      Cells block;
      for (std::size_t reel = left; reel < left + width; ++reel) {
        const std::size_t first = top + mode.top_row.cells.rows_on(reel);
        block |= Cells::column(reel, std::min(first + height, max_rows)) - Cells::column(reel, first);
      }
      if ((block & room).count() == width * height) {
        reach |= places.emplace_back(block);
      }
    }
  }
  if (places.empty()) {
    size.fail(fmt::format("a block of {} by {} fits nowhere on {}; write a smaller size, as [reels, rows]",
                          counted(width, "reel"), counted(height, "row"), MachineWords::reels(room)));
  }
}

std::string BlockModifier::digest(const DigestText& text) const {
  return fmt::format("{} size {},{} on {}", text.drawn_symbol(symbol), width, height, DigestText::reels(reach));
}

std::string BlockModifier::words(const MachineWords& wording) const {
  return fmt::format("a block of {}, {} wide and {} high, lands in one of {} on {}", wording.drawn_symbol(symbol),
                     counted(width, "reel"), counted(height, "row"), counted(places.size(), "place"),
                     MachineWords::reels(reach));
}

void BlockModifier::show(ReelSymbols& shown) const { show_on(reach, drawn_symbols(symbol), shown); }

Cells BlockModifier::act(Spin& spin, Cells free, const Mode& /*mode*/) const {
  const std::uint32_t placed = symbol.draw(spin.draws);
  const std::size_t place = places.size() > 1 ? spin.draws.below(static_cast<std::uint32_t>(places.size())) : 0;
  return put_symbol(spin, places[place] & free, placed);
}

void SyncModifier::read(const FileValue& table, const ModeKeys& /*keys*/, const Mode& mode) {
  allow_in_table(table, {"kind", "chance", "on_reels"});
  const FileValue& listed = table.require("on_reels", "[2, 3]");
  const std::vector<std::size_t> reels = read_reel_numbers(listed, mode.reel_count(), 2);
  source = static_cast<std::size_t>(listed.list(2, max_reels).front().whole(1, max_reels) - 1);
  const Drawn& height = mode.heights.by_reel[source];
  for (const std::size_t reel : reels) {
    if (!height.is_fixed() || mode.heights.by_reel[reel] != height) {
      listed.fail("synced reels must always have one height; give them the same number of 'rows'");
    }
    copies |= reel != source ? Cells::column(reel) : Cells();
  }
}

std::string SyncModifier::digest(const DigestText& /*text*/) const {
  return fmt::format("{} to {}", source, DigestText::reels(copies));
}

std::string SyncModifier::words(const MachineWords& /*wording*/) const {
  return fmt::format("reel {} is copied to {}", source + 1, MachineWords::reels(copies));
}

void SyncModifier::show(ReelSymbols& shown) const { show_on(copies, shown[source], shown); }

Cells SyncModifier::act(Spin& spin, Cells free, const Mode& /*mode*/) const {
  Window& window = spin.window;
  const Cells cells = (free & copies) - window.top_row();
  const std::size_t first = cell_at(source, window.first_row(source));
  for (const std::size_t cell : cells) {
    window.copy(cell, window, first + row_of(cell) - window.first_row(reel_of(cell)));
  }
  spin.revealed -= cells;
  return cells;
}

void NudgeModifier::read(const FileValue& table, const ModeKeys& keys, const Mode& mode) {
  allow_in_table(table, {"kind", "chance", "symbol", "on_reels"});
  const FileValue& given = table.require("symbol", R"("WILD")");
  symbol = keys.file.symbols.symbol(given);
  reels = read_on_reels(table, mode.reel_count());
  if (this != std::get_if<NudgeModifier>(&mode.modifiers.list.front().kind)) {
    table.fail("a nudge moves the strips, so it must come before any other modifier; make it the first");
  }
  if (mode.independent.in_use() || mode.sticky_wilds.in_use()) {
    table.fail("a nudge does not go with independent cells or sticky wilds; leave one of them out");
  }
  mode.mystery.refuse_alone(SymbolSet().set(symbol), given, "a nudge");
}

std::string NudgeModifier::digest(const DigestText& text) const {
  return fmt::format("{} on {}", text.symbol(symbol), DigestText::reels(reels));
}

std::string NudgeModifier::words(const MachineWords& wording) const {
  return fmt::format("a stack of {} that is in view on {} is nudged until as much of it shows as fits",
                     wording.symbols[symbol], MachineWords::reels(reels));
}

std::vector<Sighting> NudgeModifier::sightings() const {
  Sighting sighting{.symbols = SymbolSet().set(symbol), .reels = 0};
  std::ranges::for_each(reels.reels(), [&](std::size_t reel) { sighting.reels |= 1U << reel; });
  return {sighting};
}

// The topmost stack is followed no further than matters.
int NudgeModifier::distance(const Strip& strip, std::size_t stop, int rows, Symbol also) const {
  const auto is_in_stack = [&](int place) {
    const Symbol shown = strip.symbols()[stop_at(strip, stop, place)];
    return shown == symbol || shown == also;
  };
  int first = 0;
  while (first < rows && !is_in_stack(first)) {
    ++first;
  }
  if (first == rows) {
    return 0;
  }
  int end = first + 1;
  while (first > -rows && is_in_stack(first - 1)) {
    --first;
  }
  while (end < 2 * rows && is_in_stack(end)) {
    ++end;
  }
  return std::clamp(0, std::min(first, end - rows), std::max(first, end - rows));
}

Cells NudgeModifier::act(Spin& spin, Cells /*free*/, const Mode& mode) const {
  Window& window = spin.window;
  Cells moved;
  for (Cells left = (window.showing(symbol) & reels) - window.top_row(); left.any();) {
    const std::size_t reel = reel_of(*left.begin());
    const std::size_t top = cell_at(reel, window.first_row(reel));
    const Strip& strip = mode.reels.sets[spin.reel_set][reel];
    const Cells column = window.column(reel) - window.top_row();
    const auto rows = static_cast<int>(column.count());
    const Symbol also = spin.mystery_symbol == symbol ? mode.mystery.symbol.value_or(symbol) : symbol;
    const int move = distance(strip, spin.stops[reel], rows, also);
    left -= column;

    // Each cell is read before it is overwritten, so the rows are taken against the direction of the move.
    for (int step = 0; move != 0 && step < rows; ++step) {
      const int row = move > 0 ? step : rows - 1 - step;
      const std::size_t cell = top + static_cast<std::size_t>(row);
      if (const int from = row + move; from >= 0 && from < rows) {
        window.copy(cell, window, top + static_cast<std::size_t>(from));
      } else {
        window.put(cell, {.symbol = strip.symbols()[stop_at(strip, spin.stops[reel], from)]});
        spin.landed |= Cells::only(cell);
      }
    }
    spin.stops[reel] = static_cast<std::uint32_t>(stop_at(strip, spin.stops[reel], move));
    moved |= move != 0 ? column : Cells();
  }
  spin.revealed -= moved;
  return moved;
}

void ScriptModifier::read(const FileValue& table, const ModeKeys& keys, const Mode& mode) {
  allow_in_table(table, {"kind", "chance", "script", "params"});
  const FileValue& name = table.require("script", R"("modifier.lua")");
  static_cast<void>(name.text());
  script.read({keys.file, table, ModeKeys::Role::feature}, mode);
  if (!script.starts.empty()) {
    name.fail("a modifier only changes the window; take 'starts' out of its script");
  }
  reel_count = mode.reel_count();
}

std::string ScriptModifier::words(const MachineWords& /*wording*/) const {
  return script.description.empty() ? "a script changes the window" : printable(script.description);
}

void ScriptModifier::show(ReelSymbols& shown) const {
  SymbolSet named;
  for (std::size_t symbol = 0; symbol < script.symbols.size(); ++symbol) {
    named[symbol] = script.mentions(script.symbols[symbol]);
  }
  // It may also move any symbol to any reel.
  for (const SymbolSet& on_reel : shown) {
    named |= on_reel;
  }
  show_on(Cells::first_reels(reel_count), named, shown);
}

}  // namespace longrun::slot
