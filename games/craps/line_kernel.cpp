#include <algorithm>

#include "games/craps/craps_kernels.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::craps {
namespace {

class LineKernel final : public Kernel {
 public:
  LineKernel(const LineTables& tables, Isa isa) : tables_(tables), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    constexpr std::uint32_t max_budget = 255;
    Stream stream(block, 0, isa_);
    Lanes lanes;
    std::array<std::uint32_t, lane_count> reserve{};
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      reserve[lane] = static_cast<std::uint32_t>(lane_quota(rounds, lane));
    }
    for (;;) {
      // A lane counts down in a byte, which is topped up from the rest of its quota.
      std::uint32_t any_left = 0;
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const std::uint32_t left = reserve[lane] + lanes.budget[lane];
        lanes.budget[lane] = static_cast<std::uint8_t>(std::min(left, max_budget));
        reserve[lane] = left - lanes.budget[lane];
        any_left |= left;
      }
      if (any_left == 0) {
        return;
      }
      tally.sums[rolls_sum] += play_rows(isa_, tables_, buffer_.refill(stream), lanes, tally.counts);
    }
  }

 private:
  StreamBuffer buffer_;
  LineTables tables_;
  Isa isa_;
};

}  // namespace

std::unique_ptr<Kernel> make_line_kernel(const LineTables& tables, Isa isa) {
  return std::make_unique<LineKernel>(tables, isa);
}

}  // namespace longrun::craps
