#pragma once

#include <cstddef>
#include <cstdint>

namespace longrun::slot {

inline constexpr std::size_t max_reels = 10;
inline constexpr std::size_t max_rows = 12;
inline constexpr std::size_t max_cells = max_reels * max_rows;
inline constexpr std::size_t max_lines = 1000;
inline constexpr std::size_t max_symbols = 128;
/// A file has up to this many tables [features.NAME], and [free_spins] besides.
inline constexpr std::size_t max_named_features = 32;
inline constexpr std::size_t max_features = max_named_features + 1;
inline constexpr std::size_t max_bets = 16;
inline constexpr std::size_t max_jackpots = 32;
inline constexpr std::size_t max_prizes = 256;
inline constexpr std::uint32_t max_multiplier = 1'000'000;
/// The most spins, turns, picks or respins in one award.
inline constexpr std::uint32_t max_award = 10'000;

// A round that reaches one of these stops the run, since it may never end.
inline constexpr std::uint32_t max_tumbles = 1000;
inline constexpr std::uint64_t max_round_steps = 1'000'000;
inline constexpr std::size_t max_feature_depth = 1000;

}  // namespace longrun::slot
