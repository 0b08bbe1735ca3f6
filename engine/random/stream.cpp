#include "longrun/engine/stream.hpp"

#include <bit>
#include <pcg_random.hpp>

#include "engine/random/leapfrog.hpp"

namespace longrun {
namespace {

static_assert(std::endian::native == std::endian::little, "kernels read a stream's words as little-endian bytes");

// pcg-cpp's generator, with the state that the vector path shares with it laid open.
class OpenPcg32 : public pcg32 {
 public:
  using pcg32::increment;
  using pcg32::pcg32;

  std::uint64_t& state() { return state_; }
};

// One step of SplitMix64: a bijection in which every bit of the input moves every bit of the output.
std::uint64_t mix(std::uint64_t value) {
  value += 0x9e3779b97f4a7c15;
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111eb;
  return value ^ (value >> 31U);
}

}  // namespace

StreamSeed stream_seed(Block block, std::uint64_t purpose) {
  // Two separate chains: streams that share a state or an increment are visibly related.
  const auto chain = [&](std::uint64_t start) {
    return mix(mix(mix(mix(start) ^ block.seed) ^ block.index) ^ purpose);
  };
  return {.state = chain(1), .sequence = chain(2)};
}

Stream::Stream(Block block, std::uint64_t purpose, Isa isa) : isa_(isa) {
  const StreamSeed seed = stream_seed(block, purpose);
  OpenPcg32 generator(seed.state, seed.sequence);
  state_ = generator.state();
  increment_ = generator.increment();
}

void Stream::fill(std::span<std::uint32_t> words) {
  const std::size_t filled = leapfrog_fill(isa_, fastest_lanes(isa_), state_, increment_, words);
  OpenPcg32 generator(0, increment_ >> 1U);
  generator.state() = state_;
  for (std::uint32_t& word : words.subspan(filled)) {
    word = generator();
  }
  state_ = generator.state();
}

}  // namespace longrun
