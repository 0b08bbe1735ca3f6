#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/random/draw_layouts.hpp"
#include "engine/random/stream_buffer.hpp"

namespace longrun::craps {

/// The total of a throw that was drawn as one number below 36.
constexpr unsigned total_of(unsigned dice) { return (dice % 6) + (dice / 6) + 2; }

/// A line bet's rule as lookups. An entry is the outcome plus one, or 0 if the round goes on.
struct LineTables {
  /// By total. A total that does not end the round becomes the point.
  alignas(16) std::array<std::uint8_t, 16> come_out{};
  /// By point: when it comes again, and when a 7 comes first.
  alignas(16) std::array<std::uint8_t, 16> made{};
  alignas(16) std::array<std::uint8_t, 16> missed{};
  std::size_t outcome_count = 0;
};

struct Lanes {
  /// 0 on the come-out.
  alignas(64) std::array<std::uint8_t, lane_count> point{};
  /// The rounds that the lane may still finish. At 0 it stands idle.
  alignas(64) std::array<std::uint8_t, lane_count> budget{};
};

using Rows = std::span<const std::uint8_t, StreamBuffer::byte_count>;

/// Plays rows of 64 bytes, a throw for each lane. Adds the finished rounds to `counts`, and returns the throws made.
std::uint64_t play_rows(Isa isa, const LineTables& tables, Rows rows, Lanes& lanes, std::span<std::uint64_t> counts);

}  // namespace longrun::craps
