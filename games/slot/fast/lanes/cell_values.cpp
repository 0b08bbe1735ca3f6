#include "games/slot/fast/lanes/cell_values.hpp"

#include <algorithm>

namespace longrun::slot::lanes {
namespace {

// A spin that would read a value which does not fit is handed over.
std::uint8_t as_carried(std::size_t value) { return static_cast<std::uint8_t>(std::min(value, max_carried)); }

// The same draw, with `value_of(place, value)` for each entry.
template <class ValueOf>
Choice carried_choice(const Drawn& drawn, ValueOf value_of) {
  std::vector<Drawn::Entry> entries = drawn.entries();
  for (std::size_t place = 0; place < entries.size(); ++place) {
    entries[place].value = as_carried(value_of(place, entries[place].value));
  }
  return Choice(Drawn(std::move(entries)));
}

}  // namespace

CellValues::CellValues(const Layout& layout, const Passes& passes, Batch& batch, BatchDraws& draws)
    : passes_(passes), batch_(batch), draws_(draws) {
  if (layout.carries_multipliers) {
    drawings_[multipliers].table = layout.showing(SymbolSet().set(*layout.mode.multiplier_symbol.symbol));
    drawings_[multipliers].choices.push_back(
        carried_choice(layout.mode.multiplier_symbol.values, [](std::size_t place, std::size_t) { return place + 1; }));
  }
  drawings_[wilds].table = layout.showing(layout.carried_wilds);
  for (const std::size_t symbol : members_of(layout.carried_wilds)) {
    drawings_[wilds].first_choice[symbol] = static_cast<std::uint8_t>(drawings_[wilds].choices.size());
    for (const Drawn& multiplier : layout.mode.wilds.of(static_cast<Symbol>(symbol)).multipliers) {
      drawings_[wilds].choices.push_back(
          carried_choice(multiplier, [](std::size_t, std::size_t value) { return value; }));
    }
  }
  batch.carried.resize(layout.carries_multipliers || layout.carried_wilds.any() ? layout.cells() : 0);
  if (layout.carries_cash) {
    drawings_[cash].table = layout.showing(layout.mode.cash.symbols);
    drawings_[cash].first_plane = batch.carried.size();
    drawings_[cash].choices.push_back(
        carried_choice(layout.mode.cash.choice, [](std::size_t, std::size_t amount) { return amount + 1; }));
    batch.carried.resize(batch.carried.size() + layout.cells());
  }
  batch.spins.stuck_carried.resize(layout.mode.sticky_wilds.in_use() ? batch.carried.size() : 0);
  marks_.resize(batch.carried.empty() ? 0 : (layout.cells() + 7) / 8);
  for (std::size_t plane = 0; plane < layout.cells(); ++plane) {
    reels_[plane] = static_cast<std::uint8_t>(plane / layout.rows);
  }
}

void CellValues::clear() {
  std::ranges::for_each(batch_.carried, [&](Plane& plane) { std::fill_n(plane.begin(), batch_.count, 0); });
}

void CellValues::draw(Kind kind, const Plane& wanted) {
  const Drawing& drawing = drawings_[kind];
  if (drawing.choices.empty()) {
    return;
  }
  Plane* const values = &batch_.carried[drawing.first_plane];
  passes_.mark_undrawn(drawing.table, values, wanted, batch_, marks_);
  LaneList list;
  for (const std::size_t lane : passes_.list_set(marks_, batch_.count, list)) {
    SetBits cells;
    for (std::size_t plane = marks_.size(); plane-- > 0;) {
      cells.rest = (cells.rest << 8U) | marks_[plane][lane];
    }
    draws_.draw_alone(batch_.has_moved ? batch_.spin_of(lane) : lane, [&](RoundDraws& draws) {
      for (const std::size_t cell : cells) {
        const Choice& choice =
            drawing.choices[kind == wilds ? drawing.first_choice[batch_.cells[cell][lane]] + reels_[cell] : 0U];
        values[cell][lane] = static_cast<std::uint8_t>(choice.is_fixed() ? choice.value_of(0) : choice.draw(draws));
      }
    });
  }
}

void CellValues::draw_all(const Plane& wanted) {
  for (const Kind kind : {multipliers, wilds, cash}) {
    draw(kind, wanted);
  }
}

}  // namespace longrun::slot::lanes
