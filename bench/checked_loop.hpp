#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <pcg_random.hpp>
#include <random>
#include <stdexcept>

#include "bench/plain_slots.hpp"

namespace longrun::bench {

/// Makes a plain loop of a slot that has `play(below)`, once it has won what the game's rules win on the same draws.
template <class Slot>
PlainLoop checked_loop(const Slot& slot, const Game& game) {
  constexpr std::uint64_t checked_rounds = 50'000;
  constexpr std::uint64_t timed_rounds = 200'000;
  StreamDraws ours(Stream({.seed = 1}));
  StreamDraws theirs = ours;
  const auto our_below = [&](std::size_t range) { return ours.below(static_cast<std::uint32_t>(range)); };
  for (std::uint64_t round = 0; round < checked_rounds; ++round) {
    if (slot.play(our_below) != game.play(theirs).win) {
      throw std::logic_error("a plain slot loop does not play its game");
    }
  }
  return [slot, generator = pcg32(1)]() mutable {
    const auto below = [&](std::size_t range) {
      return std::uniform_int_distribution<std::uint32_t>(0, static_cast<std::uint32_t>(range - 1))(generator);
    };
    std::uint64_t hits = 0;
    std::uint64_t total = 0;
    std::uint64_t squares = 0;
    for (std::uint64_t round = 0; round < timed_rounds; ++round) {
      const std::uint64_t win = slot.play(below);
      hits += win > 0 ? 1 : 0;
      total += win;
      squares += win * win;
    }
    benchmark::DoNotOptimize(hits);
    benchmark::DoNotOptimize(total);
    benchmark::DoNotOptimize(squares);
    return std::uint64_t{timed_rounds};
  };
}

}  // namespace longrun::bench
