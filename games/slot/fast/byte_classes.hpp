#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "longrun/engine/isa.hpp"

namespace longrun::slot {

/// A class for each byte below `limit`. Bytes from `limit` up are rejected draws.
struct ByteClasses {
  explicit ByteClasses(const std::vector<std::uint8_t>& class_of_byte);

  /// One bit of every byte's class, laid out for two byte shuffles: entry `byte % 16` of half `byte / 128` holds it in
  /// bit `byte / 16 % 8`.
  using Plane = std::array<std::array<std::uint8_t, 16>, 2>;

  std::array<std::uint8_t, 256> of_byte{};
  std::size_t limit = 0;
  std::vector<Plane> planes;
};

using ClassCounts = std::array<std::uint64_t, 256>;

/// Adds the class of each accepted byte to `counts`, and returns how many were accepted.
std::uint64_t count_classes(Isa isa, const ByteClasses& classes, std::span<const std::uint8_t> bytes,
                            ClassCounts& counts);

}  // namespace longrun::slot
