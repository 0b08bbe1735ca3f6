#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "longrun/engine/job.hpp"

namespace longrun {

/// A generator's kernels add the items that they make to this count of a tally, and a sample of them to the next.
inline constexpr std::size_t items_made_count = 0;
inline constexpr std::size_t items_sample_count = 1;

/// A generator to time. Its kernels make at least as many items as they are asked for rounds.
struct TimedGenerator {
  std::string_view name;
  /// Whether the instruction set makes a difference to it.
  bool is_vectorised = false;
  std::unique_ptr<Kernel> (*words)(Isa isa) = nullptr;
  std::unique_ptr<Kernel> (*draws)(Isa isa, std::uint32_t range) = nullptr;
};

/// The first is the baseline.
std::span<const TimedGenerator> timed_generators();

}  // namespace longrun
