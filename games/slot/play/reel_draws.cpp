#include "games/slot/play/reel_draws.hpp"

#include <array>
#include <vector>

#include "engine/random/bulk_draws.hpp"
#include "engine/random/rejection.hpp"

namespace longrun::slot {
namespace {

// Every draw of a reel has the same range, so many can be made at once, with no branch on those that are rejected.
class Reel {
 public:
  explicit Reel(const Stream& stream) : stream_(stream) {}

  std::uint32_t below(std::uint32_t range) {
    while (used_ == made_) [[unlikely]] {
      make_draws(range);
    }
    return draws_[used_++];
  }

 private:
  void make_draws(std::uint32_t range) {
    std::array<std::uint32_t, 64> words{};
    stream_.fill(words);
    draws_.resize(sizeof(words));
    made_ = draw_in_bulk(best_isa(), {reinterpret_cast<const std::uint8_t*>(words.data()), sizeof(words)}, range,
                         draws_.data());
    used_ = 0;
  }

  Stream stream_;
  std::vector<std::uint32_t> draws_;
  std::size_t made_ = 0;
  std::size_t used_ = 0;
};

class ReelDraws final : public Draws {
 public:
  ReelDraws(Block block, std::size_t reel_count, std::uint64_t first_purpose, std::unique_ptr<Draws> bonus)
      : bonus_(std::move(bonus)) {
    reels_.reserve(reel_count);
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      reels_.emplace_back(Stream(block, first_purpose + reel));
    }
  }

  std::uint32_t below(std::uint32_t range) override {
    Reel& reel = reels_[next_reel_];
    next_reel_ = next_reel_ + 1 == reels_.size() ? 0 : next_reel_ + 1;
    return reel.below(range);
  }
  std::size_t weighted(std::span<const std::uint32_t> sums) override { return place_of_draw(sums, below(sums.back())); }
  Draws& bonus() override { return bonus_ ? *bonus_ : *this; }

 private:
  std::vector<Reel> reels_;
  std::unique_ptr<Draws> bonus_;
  std::size_t next_reel_ = 0;
};

}  // namespace

std::uint32_t byte_cycle(const Machine& machine) {
  std::uint64_t cycle = machine.features.empty() ? 1 : 0;
  for (const Strip& strip : machine.base().reels.sets.front()) {
    cycle = cycle * strip.total_weight() <= byte_values ? cycle * strip.total_weight() : 0;
  }
  return static_cast<std::uint32_t>(cycle);
}

std::unique_ptr<Draws> make_reel_draws(Block block, std::size_t reel_count) {
  return std::make_unique<ReelDraws>(block, reel_count, paid_reels_purpose,
                                     std::make_unique<ReelDraws>(block, reel_count, free_reels_purpose, nullptr));
}

}  // namespace longrun::slot
