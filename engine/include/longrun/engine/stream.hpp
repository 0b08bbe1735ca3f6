#pragma once

#include <cstdint>
#include <span>

#include "longrun/engine/isa.hpp"

namespace longrun {

/// The version of the mapping from a seed to rounds, which docs/streams.md defines.
inline constexpr int stream_format = 1;

/// A run is cut into blocks of rounds, and each block has streams of its own.
struct Block {
  std::uint64_t seed = 0;
  std::uint64_t index = 0;
};

/// The arguments of pcg-cpp's `pcg32(state, sequence)` constructor.
struct StreamSeed {
  std::uint64_t state = 0;
  std::uint64_t sequence = 0;
};

/// `purpose` tells apart the streams of one block.
StreamSeed stream_seed(Block block, std::uint64_t purpose);

/// The output of `pcg32`, in bulk. It is the same on every instruction set, however it is cut into calls.
class Stream {
 public:
  explicit Stream(Block block, std::uint64_t purpose = 0, Isa isa = best_isa());

  void fill(std::span<std::uint32_t> words);

 private:
  std::uint64_t state_;
  std::uint64_t increment_;
  Isa isa_;
};

}  // namespace longrun
