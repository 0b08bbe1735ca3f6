// Generators filling a buffer that fits the first-level cache. An item is 32 bits.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>
#include <pcg_random.hpp>
#include <random>

#include "bench/cases.hpp"
#include "engine/random/stream_buffer.hpp"

namespace longrun::bench {
namespace {

constexpr std::uint64_t buffer_words = StreamBuffer::byte_count / sizeof(std::uint32_t);
constexpr std::uint64_t fills_a_call = 64;

template <class Generator>
std::uint64_t fill_with_scalar() {
  using Word = std::conditional_t<(Generator::max() > UINT32_MAX), std::uint64_t, std::uint32_t>;
  Generator generator(1);
  std::array<Word, StreamBuffer::byte_count / sizeof(Word)> buffer{};
  for (std::uint64_t fill = 0; fill < fills_a_call; ++fill) {
    for (Word& word : buffer) {
      word = static_cast<Word>(generator());
    }
    benchmark::DoNotOptimize(buffer);
  }
  return fills_a_call * buffer_words;
}

std::uint64_t fill_with_stream(Isa isa) {
  Stream stream({.seed = 1}, 0, isa);
  StreamBuffer buffer;
  for (std::uint64_t fill = 0; fill < fills_a_call; ++fill) {
    benchmark::DoNotOptimize(buffer.refill(stream));
  }
  return fills_a_call * buffer_words;
}

}  // namespace

void add_generator_cases() {
  add({.name = "words/pcg32", .work = fill_with_scalar<pcg32>});
  add({.name = "words/pcg64", .baseline = "words/pcg32", .work = fill_with_scalar<pcg64>});
  add({.name = "words/mt19937_64", .baseline = "words/pcg32", .work = fill_with_scalar<std::mt19937_64>});
  for (const Isa isa : available_isas()) {
    add({.name = fmt::format("words/{}", isa_name(isa)),
         .baseline = "words/pcg32",
         .target = isa == Isa::avx512 ? 10.0 : 0,
         .work = [isa] { return fill_with_stream(isa); }});
  }
}

}  // namespace longrun::bench
