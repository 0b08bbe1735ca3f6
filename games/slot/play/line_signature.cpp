#include "games/slot/play/line_signature.hpp"

#include <algorithm>
#include <array>

namespace longrun::slot {
namespace {

using Signature = std::u32string;
using Tiles = std::span<const Tile>;

// It is no symbol, count or half of a multiplier, so it parts lists of any length.
constexpr char32_t end_of_part = 0xffffffff;

void sign_number(std::uint64_t number, Signature& signature) {
  signature.append({static_cast<char32_t>(number >> 30U), static_cast<char32_t>(number % (1U << 30U))});
}

void sign_win(const Combination& run, Signature& signature) {
  signature.append({static_cast<char32_t>(run.rule), static_cast<char32_t>(run.count)});
  sign_number(run.multiplier, signature);
}

Tiles leading_wilds(const Mode& mode, Tiles tiles) {
  return {tiles.begin(),
          std::ranges::find_if(tiles, [&](const Tile& tile) { return !mode.wilds.is_wild(tile.symbol); })};
}

bool has_pays(const Mode& mode, Symbol symbol) {
  return std::ranges::count(mode.pays.rows, symbol, &PayRow::symbol) > 0;
}

bool continues_run(const Mode& mode, const Tile& tile, Symbol symbol) {
  return tile.symbol == symbol || mode.wilds.stands_in(tile.symbol, symbol);
}

// Only where a longer run pays less can a run do better by stopping short at a wild.
bool may_stop_short(const Mode& mode) {
  return !std::ranges::all_of(mode.pays.rows, [](const PayRow& row) { return std::ranges::is_sorted(row.by_count); });
}

// If so, a line that is one run pays the same from either end.
bool pays_longest_natural_run(const Mode& mode) {
  return !may_stop_short(mode) &&
         std::ranges::none_of(mode.wilds.list, [&](const Wild& wild) { return has_pays(mode, wild.symbol); });
}

// The run of the first natural symbol, which is at `start`: its length, and its multiplier wherever it may stop.
void sign_natural_run(const Mode& mode, Tiles tiles, std::size_t start, std::uint64_t joined, Signature& signature) {
  const Symbol symbol = tiles[start].symbol;
  const bool stops_short = may_stop_short(mode);
  signature.push_back(symbol);
  std::size_t length = start;
  for (; length < tiles.size() && continues_run(mode, tiles[length], symbol); ++length) {
    if (tiles[length].symbol != symbol && stops_short) {
      signature.push_back(static_cast<char32_t>(length));
      sign_number(joined, signature);
    }
    joined = mode.wilds.join(joined, tiles[length].value);
  }
  signature.push_back(static_cast<char32_t>(length));
  sign_number(joined, signature);
}

// While a run may still grow, what decides its pay; once it has stopped, what it pays.
void sign_first_run(const Mode& mode, Tiles tiles, Signature& signature) {
  const bool may_grow = is_one_run(mode, tiles);
  const Tiles wilds = leading_wilds(mode, tiles);
  signature.push_back(may_grow ? 1 : 0);
  sign_win(best_run(mode, may_grow ? wilds : tiles), signature);
  std::uint64_t joined = 0;
  for (const Tile& wild : wilds) {
    joined = mode.wilds.join(joined, wild.value);
  }
  if (wilds.size() == tiles.size()) {
    for (const Wild& wild : mode.wilds.list) {
      signature.push_back(std::ranges::count(wilds, wild.symbol, &Tile::symbol) > 0 ? 1 : 0);
    }
    signature.push_back(end_of_part);
    sign_number(joined, signature);
  } else if (may_grow) {
    sign_natural_run(mode, tiles, wilds.size(), joined, signature);
  }
  signature.push_back(end_of_part);
}

// A run from the right comes to these tiles last, and may be of any symbol that their wilds stand for.
void sign_last_run(const Mode& mode, Tiles tiles, Signature& signature) {
  std::array<Tile, max_reels> room;
  std::ranges::reverse_copy(tiles, room.begin());
  const Tiles reversed(room.data(), tiles.size());
  const Tiles wilds = leading_wilds(mode, reversed);
  const bool stops_short = may_stop_short(mode);
  std::uint64_t joined = 0;
  for (std::size_t place = 0; place < wilds.size(); ++place) {
    joined = mode.wilds.join(joined, wilds[place].value);
    const bool may_stop = stops_short || place + 1 == wilds.size() || wilds[place + 1].symbol != wilds[place].symbol;
    signature.push_back(wilds[place].symbol);
    sign_number(may_stop ? joined : 0, signature);
  }
  signature.push_back(end_of_part);
  if (wilds.size() < tiles.size() && has_pays(mode, reversed[wilds.size()].symbol)) {
    sign_natural_run(mode, reversed, wilds.size(), joined, signature);
  }
  signature.push_back(end_of_part);
}

bool may_stand_for(const Mode& mode, const Tile& tile, const SymbolSet& wanted) {
  return mode.wilds.is_wild(tile.symbol) && (wanted & mode.wilds.of(tile.symbol).stands_for).any();
}

void sign_in_no_order(std::span<std::uint64_t> numbers, Signature& signature) {
  std::ranges::sort(numbers);
  std::ranges::for_each(numbers, [&](std::uint64_t number) { sign_number(number, signature); });
  signature.push_back(end_of_part);
}

// Which items each tile could fill, as itself or standing in, and with what multiplier.
void sign_any_order(const Pattern& pattern, const Mode& mode, Tiles tiles, Signature& signature) {
  std::array<std::uint64_t, max_reels> fills{};
  for (std::size_t reel = 0; reel < tiles.size(); ++reel) {
    fills[reel] = tiles[reel].value;
    for (const SymbolSet& item : pattern.match) {
      fills[reel] =
          (4 * fills[reel]) + (item[tiles[reel].symbol] ? 2 : 0) + (may_stand_for(mode, tiles[reel], item) ? 1 : 0);
    }
  }
  sign_in_no_order(std::span(fills).first(tiles.size()), signature);
}

// That the pattern has failed, or else what its wilds can be and which symbol its `same` reels show.
void sign_in_order(const Pattern& pattern, const Mode& mode, Tiles tiles, Signature& signature) {
  std::array<std::uint64_t, max_reels> wilds{};
  std::size_t wild_count = 0;
  char32_t shared = max_symbols;
  for (std::size_t reel = 0; reel < tiles.size(); ++reel) {
    const Tile& tile = tiles[reel];
    const SymbolSet& item = pattern.match[reel];
    const bool in_same = std::ranges::find(pattern.same, reel) != pattern.same.end();
    const bool is_wild = mode.wilds.is_wild(tile.symbol);
    const unsigned roles = (item[tile.symbol] ? 2U : 0U) + (may_stand_for(mode, tile, item) ? 1U : 0U);
    if ((item.any() && roles == 0) || (in_same && !is_wild && shared != max_symbols && shared != tile.symbol)) {
      signature.push_back(end_of_part);
      return;
    }
    if (is_wild && (item.any() || in_same)) {
      wilds[wild_count++] = (std::uint64_t{tile.value} << 16U) | (in_same ? 4U + tile.symbol : roles);
    } else if (in_same) {
      shared = tile.symbol;
    }
  }
  signature.push_back(shared);
  sign_in_no_order(std::span(wilds).first(wild_count), signature);
}

}  // namespace

bool is_one_run(const Mode& mode, Tiles tiles) {
  const std::size_t wilds = leading_wilds(mode, tiles).size();
  return wilds == tiles.size() ||
         (std::ranges::all_of(tiles,
                              [&](const Tile& tile) { return continues_run(mode, tile, tiles[wilds].symbol); }) &&
          has_pays(mode, tiles[wilds].symbol));
}

Signature line_signature(const Mode& mode, Tiles tiles, LineReading reading) {
  Signature signature;
  sign_first_run(mode, tiles, signature);
  if (reading == LineReading::right_alone) {
    return signature;
  }
  if (mode.lines.both_directions &&
      (reading == LineReading::all || (is_one_run(mode, tiles) && !pays_longest_natural_run(mode)))) {
    sign_last_run(mode, tiles, signature);
  }
  for (const Pattern& pattern : mode.patterns.list) {
    (pattern.any_order ? sign_any_order : sign_in_order)(pattern, mode, tiles, signature);
  }
  return signature;
}

}  // namespace longrun::slot
