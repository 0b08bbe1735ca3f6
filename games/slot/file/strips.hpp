#pragma once

#include <vector>

#include "games/file/game_file.hpp"
#include "games/slot/file/symbol_names.hpp"
#include "games/slot/model/strip.hpp"

namespace longrun::slot {

inline constexpr std::size_t max_stops = 100'000;

Strip read_strip(const FileValue& list, SymbolNames& names);

/// Strips with every stop of weight 1, from lists or from the CSV that the value names. `spin` is the table of the spin
/// that they are for.
std::vector<Strip> read_strips(const FileValue& reels, const FileValue& spin, const GameFile& file, SymbolNames& names);

/// The same strips with these weights in place of their own.
std::vector<Strip> with_weights(const std::vector<Strip>& strips, const FileValue& weights, const GameFile& file,
                                const SymbolNames& names);

}  // namespace longrun::slot
