#include "longrun/engine/stream.hpp"

#include <algorithm>
#include <pcg_random.hpp>
#include <set>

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
