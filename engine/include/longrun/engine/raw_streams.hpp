#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "longrun/engine/isa.hpp"

namespace longrun {

/// The random words behind a run, for an outside test battery.
struct RawStreamRequest {
  static constexpr std::uint64_t interleave_limit = 65536;

  std::uint64_t seed = 0;
  std::uint64_t bytes = 0;
  /// A 32-bit word is taken in turn from the streams of this many blocks, which shows any ties between them.
  std::uint64_t interleave = 1;
  Isa isa = best_isa();
};

/// Gives the bytes to `write`, a piece at a time. Throws InputError for an `interleave` that is out of range.
void write_raw_streams(const RawStreamRequest& request, const std::function<void(std::string_view)>& write);

/// Whole numbers in a range, scaled from those words just as a game's draws are.
struct DrawRequest {
  static constexpr std::uint64_t values_limit = 4'294'967'295;

  std::uint64_t seed = 0;
  std::uint64_t draws = 0;
  /// Both ends can be drawn.
  std::uint64_t low = 0;
  std::uint64_t high = 1;
  std::uint64_t interleave = 1;
  Isa isa = best_isa();
};

/// Gives the draws to `write` as text, one a line. Throws InputError for a range that is empty or too wide.
void write_draws(const DrawRequest& request, const std::function<void(std::string_view)>& write);

}  // namespace longrun
