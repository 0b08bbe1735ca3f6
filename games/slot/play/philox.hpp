#pragma once

// Philox4x32-10, of Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).

#include <array>
#include <cstddef>
#include <cstdint>

namespace longrun::slot {

using PhiloxWords = std::array<std::uint32_t, 4>;
using PhiloxKey = std::array<std::uint32_t, 2>;

inline constexpr std::size_t philox_rounds = 10;
inline constexpr std::array<std::uint32_t, 2> philox_multipliers{0xd2511f53, 0xcd9e8d57};

constexpr PhiloxKey next_philox_key(PhiloxKey key) { return {key[0] + 0x9e3779b9, key[1] + 0xbb67ae85}; }

constexpr PhiloxWords philox(PhiloxWords words, PhiloxKey key) {
  for (std::size_t round = 0; round < philox_rounds; ++round) {
    const std::uint64_t first = std::uint64_t{words[0]} * philox_multipliers[0];
    const std::uint64_t second = std::uint64_t{words[2]} * philox_multipliers[1];
    words = {static_cast<std::uint32_t>(second >> 32U) ^ words[1] ^ key[0], static_cast<std::uint32_t>(second),
             static_cast<std::uint32_t>(first >> 32U) ^ words[3] ^ key[1], static_cast<std::uint32_t>(first)};
    key = next_philox_key(key);
  }
  return words;
}

}  // namespace longrun::slot
