#include "longrun/engine/stream.hpp"

#include <algorithm>
#include <functional>
#include <pcg_random.hpp>
#include <set>
#include <span>

#include "engine/random/leapfrog.hpp"
#include "tests/support/property.hpp"

namespace longrun {

TEST_CASE("A stream is pcg-cpp's pcg32 on every instruction set, however it is cut", "[stream]") {
  for (const Isa isa : available_isas()) {
    INFO(isa_name(isa));
    check_property([isa](std::uint64_t seed, std::uint64_t index, std::uint64_t purpose) {
      const Block block{.seed = seed, .index = index};
      const StreamSeed start = stream_seed(block, purpose);
      pcg32 reference(start.state, start.sequence);
      Stream stream(block, purpose, isa);
      for (int call = 0; call < 4; ++call) {
        const auto length = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, 300));
        std::vector<std::uint32_t> words(length);
        std::vector<std::uint32_t> expected(length);
        stream.fill(words);
        std::ranges::generate(expected, std::ref(reference));
        RC_ASSERT(words == expected);
      }
    });
  }
}

// A stream uses one of the two ways. This runs the way of AVX-512 on machines without it too.
TEST_CASE("Both ways to hold states give pcg32's words and its next state, at every length", "[stream]") {
  constexpr std::uint32_t untouched = 0xdeadbeef;
  struct Reference : pcg32 {
    using pcg32::increment;
    using pcg32::pcg32;
    using pcg32::state_;
  };
  const StateLanes lanes = GENERATE(StateLanes::halves, StateLanes::whole);
  for (const Isa isa : available_isas()) {
    for (std::size_t length = 0; length <= 300; ++length) {
      CAPTURE(isa_name(isa), lanes, length);
      const StreamSeed start = stream_seed({.seed = length}, 0);
      Reference reference(start.state, start.sequence);
      std::uint64_t state = reference.state_;
      std::vector<std::uint32_t> words(length + 16, untouched);
      std::vector<std::uint32_t> expected = words;
      const std::size_t count = leapfrog_fill(isa, lanes, state, reference.increment(), std::span(words).first(length));
      REQUIRE(count <= length);
      REQUIRE((isa == Isa::scalar || length - count < 16));
      std::ranges::generate(std::span(expected).first(count), std::ref(reference));
      REQUIRE(words == expected);
      REQUIRE(state == reference.state_);
    }
  }
}

TEST_CASE("Neighbouring seeds, blocks and purposes share neither state nor sequence", "[stream]") {
  constexpr std::uint64_t side = 16;
  std::set<std::uint64_t> seen;
  for (std::uint64_t i = 0; i < side * side * side; ++i) {
    const StreamSeed start = stream_seed({.seed = i % side, .index = i / side % side}, i / side / side);
    seen.insert({start.state, start.sequence});
  }
  CHECK(seen.size() == 2 * side * side * side);
}

}  // namespace longrun
