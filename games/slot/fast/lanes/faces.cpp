#include "games/slot/fast/lanes/faces.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace longrun::slot::lanes {
namespace {

// A value that is fixed comes with the strip.
Tile tile_on_strip(const Mode& mode, Symbol symbol, std::size_t reel) {
  const Drawn* values = values_of(mode, symbol, reel);
  return {.symbol = symbol, .value = values != nullptr && values->is_fixed() ? values->largest() : 0};
}

void add_with_values(const Mode& mode, Tile landed, std::size_t reel, std::set<Tile>& tiles) {
  tiles.insert(landed);
  if (const Drawn* values = values_of(mode, landed.symbol, reel)) {
    for (const Drawn::Entry& entry : values->entries()) {
      tiles.insert({.symbol = landed.symbol, .value = entry.value});
    }
  }
}

}  // namespace

const Drawn* values_of(const Mode& mode, Symbol symbol, std::size_t reel) {
  if (symbol == mode.mystery.symbol) {
    return nullptr;
  }
  if (symbol == mode.multiplier_symbol.symbol) {
    return &mode.multiplier_symbol.values;
  }
  return mode.wilds.is_wild(symbol) ? &mode.wilds.of(symbol).multipliers[reel] : nullptr;
}

std::vector<Tile> tiles_of(const Mode& mode) {
  std::set<Tile> tiles;
  for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
    const SymbolSet shown = mode.reels.symbols_on_reel(reel);
    for (Symbol symbol = 0; symbol < max_symbols; ++symbol) {
      if (shown[symbol]) {
        add_with_values(mode, tile_on_strip(mode, symbol, reel), reel, tiles);
      }
    }
    for (const Drawn::Entry& revealed : mode.mystery.reveals.entries()) {
      if (mode.mystery.in_use()) {
        add_with_values(mode, {.symbol = static_cast<Symbol>(revealed.value)}, reel, tiles);
      }
    }
  }
  // The multiplier symbol has many faces, which most tables can leave out if they come last.
  std::vector<Tile> list(tiles.begin(), tiles.end());
  std::ranges::stable_partition(list, [&](const Tile& tile) { return tile.symbol != mode.multiplier_symbol.symbol; });
  return list;
}

Faces::Faces(const Mode& played) : mode(played), reels(played.reel_count()) {
  for (std::size_t reel = 0; reel < reels; ++reel) {
    rows = std::max(rows, mode.heights.rows(reel));
  }
  is_full = std::ranges::all_of(mode.heights.by_reel,
                                [&](const Drawn& height) { return height.is_fixed() && height.largest() == rows; });
  for (const Tile& tile : tiles_of(mode)) {
    tiles_.at(count_++) = tile;
  }
  tiles_[no_face].symbol = max_symbols;
}

Face Faces::of(Tile tile) const {
  const std::span tiles = std::span(tiles_).first(count_);
  const auto found = std::ranges::find(tiles, tile);
  return found == tiles.end() ? no_face : static_cast<Face>(found - tiles.begin());
}

Face Faces::on_strip(Symbol symbol, std::size_t reel) const { return of(tile_on_strip(mode, symbol, reel)); }

FaceTable Faces::table(const std::function<unsigned(const Tile&)>& byte_of) const {
  FaceTable made;
  for (std::size_t face = 0; face < count_; ++face) {
    made.bytes[face] = static_cast<std::uint8_t>(byte_of(tiles_[face]));
    made.slices = made.bytes[face] != 0 ? ((face + 1) / FaceTable::slice_size) + 1 : made.slices;
  }
  return made;
}

FaceTable Faces::showing(const SymbolSet& symbols) const {
  return table([&](const Tile& tile) { return symbols[tile.symbol]; });
}

std::vector<std::size_t> Faces::planes_showing(const FaceTable& table) const {
  SymbolSet symbols;
  for (std::size_t face = 0; face < count_; ++face) {
    symbols[tiles_[face].symbol] = symbols[tiles_[face].symbol] || table.bytes[face] != 0;
  }
  if (mode.mystery.in_use() && symbols.any()) {
    symbols.set(*mode.mystery.symbol);
  }
  std::vector<std::size_t> planes;
  for (std::size_t plane = 0; plane < cells(); ++plane) {
    if ((mode.reels.symbols_on_reel(plane / rows) & symbols).any()) {
      planes.push_back(plane);
    }
  }
  return planes;
}

bool Faces::counts_for(const Tile& tile, std::size_t rule) const {
  const Symbol symbol = mode.pays.rows[rule].symbol;
  const bool is_run_of_wilds = mode.lines.in_use() && mode.wilds.is_wild(symbol) && mode.wilds.is_wild(tile.symbol);
  return tile.symbol == symbol || mode.wilds.stands_in(tile.symbol, symbol) || is_run_of_wilds;
}

std::uint8_t Faces::rule_bits(std::size_t group, const std::function<bool(std::size_t)>& holds) const {
  unsigned bits = 0;
  for (std::size_t rule = group * group_rules; rule < std::min((group + 1) * group_rules, mode.pays.rows.size());
       ++rule) {
    bits |= holds(rule) ? 1U << (rule % group_rules) : 0;
  }
  return static_cast<std::uint8_t>(bits);
}

FaceTable Faces::members(std::size_t group) const {
  return table(
      [&](const Tile& tile) { return rule_bits(group, [&](std::size_t rule) { return counts_for(tile, rule); }); });
}

std::size_t least_count(const ByCount& values) {
  return static_cast<std::size_t>(std::ranges::find_if(values, [](auto value) { return value > 0; }) - values.begin());
}

}  // namespace longrun::slot::lanes
