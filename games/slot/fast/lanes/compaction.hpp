#pragma once

#include <cstddef>
#include <span>

#include "games/slot/fast/lanes/planes.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot::lanes {

/// Keeps the lanes that are not 0 both in `open` and in one of `sieves`. It clears `open` for the others, and gives
/// each lane its bit in `kept`.
void choose_lanes(Isa isa, std::span<Plane* const> sieves, std::size_t count, Plane& open, LaneBits& kept);

/// In each plane, moves the kept lanes down over the others, in order.
void compact(Isa isa, const LaneBits& kept, std::size_t count, std::span<const std::span<Plane>> planes);

}  // namespace longrun::slot::lanes
