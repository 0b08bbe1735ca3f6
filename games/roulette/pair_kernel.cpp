#include <algorithm>
#include <vector>

#include "engine/random/bulk_draws.hpp"
#include "games/roulette/spin_kernels.hpp"

namespace longrun::roulette {
namespace {

class PairKernel final : public Kernel {
 public:
  PairKernel(std::uint32_t bin_count, Isa isa)
      : bin_count_(bin_count),
        rejected_(static_cast<std::uint16_t>(bin_count * bin_count)),
        histogram_(rejected_ + 1U),
        isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    Stream stream(block, 0, isa_);
    std::ranges::fill(histogram_, 0);
    for (std::uint64_t left = rounds; left > 0;) {
      draw_half_words(isa_, buffer_.refill(stream), rejected_, pairs_);
      std::span<const std::uint16_t> pairs = pairs_;
      while (!pairs.empty() && left >= 2) {
        const std::size_t safe = std::min<std::uint64_t>(pairs.size(), left / 2);
        left -= 2 * count(pairs.first(safe));
        pairs = pairs.subspan(safe);
      }
      // An odd last round takes the first spin of the next pair.
      const auto next = std::ranges::find_if(pairs, [&](std::uint16_t pair) { return pair != rejected_; });
      if (left == 1 && next != pairs.end()) {
        ++tally.counts[*next % bin_count_];
        left = 0;
      }
    }
    fold_into(tally.counts);
  }

 private:
  // Returns how many were not rejected.
  std::uint64_t count(std::span<const std::uint16_t> pairs) {
    std::uint32_t* const histogram = histogram_.data();
    histogram[rejected_] = 0;
#pragma GCC unroll 8
    for (const std::uint16_t pair : pairs) {
      ++histogram[pair];
    }
    return pairs.size() - histogram[rejected_];
  }

  void fold_into(std::vector<std::uint64_t>& counts) const {
    for (std::size_t second = 0; second < bin_count_; ++second) {
      std::uint64_t row_total = 0;
      for (std::size_t first = 0; first < bin_count_; ++first) {
        const std::uint32_t pair_count = histogram_[(second * bin_count_) + first];
        counts[first] += pair_count;
        row_total += pair_count;
      }
      counts[second] += row_total;
    }
  }

  StreamBuffer buffer_;
  alignas(64) HalfWordDraws pairs_{};
  std::size_t bin_count_;
  std::uint16_t rejected_;
  std::vector<std::uint32_t> histogram_;
  Isa isa_;
};

}  // namespace

std::unique_ptr<Kernel> make_pair_kernel(std::uint32_t bin_count, Isa isa) {
  return std::make_unique<PairKernel>(bin_count, isa);
}

}  // namespace longrun::roulette
