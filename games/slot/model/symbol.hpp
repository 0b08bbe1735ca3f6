#pragma once

#include <array>
#include <bitset>
#include <cstdint>

#include "games/slot/model/cells.hpp"

namespace longrun::slot {

/// A place in `Machine::symbols`.
using Symbol = std::uint8_t;
using SymbolSet = std::bitset<max_symbols>;
/// A set for each reel.
using ReelSymbols = std::array<SymbolSet, max_reels>;

/// A set in one word, for sieves. Numbers that are 64 apart share a bit, so an overlap may be false, but none is
/// missed.
using FoldedSet = std::uint64_t;
constexpr FoldedSet folded_bit(std::size_t number) { return FoldedSet{1} << (number % 64); }

/// The numbers of a set's symbols, to loop over.
inline SetBits members_of(const SymbolSet& symbols) {
  static_assert(max_symbols == 128);
  return {(Uint128{(symbols >> 64U).to_ullong()} << 64U) | (symbols & SymbolSet(UINT64_MAX)).to_ullong()};
}

}  // namespace longrun::slot
