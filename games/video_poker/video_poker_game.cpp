#include "games/video_poker/video_poker_game.hpp"

#include "engine/random/short_draws.hpp"

namespace longrun::video_poker {
namespace {

// The two tables are too large for the nearest caches, so each step takes a batch of rounds, whose reads overlap.
class DrawKernel final : public Kernel {
 public:
  DrawKernel(const VideoPoker& game, Isa isa)
      : deck_size_(game.table().deck_size()), holds_(game.holds()), prizes_(game.solution().prizes()), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    ShortDraws draws(Stream(block, 0, isa_));
    for (std::size_t size = 0; rounds > 0; rounds -= size) {
      size = std::min<std::uint64_t>(rounds, batch_size);
      deals_.clear();
      for (std::size_t i = 0; i < size; ++i) {
        numbers_[i] = number_of(deals_.emplace_back(deck_size_, draws).hand);
        __builtin_prefetch(&holds_[numbers_[i]]);
      }
      for (std::size_t i = 0; i < size; ++i) {
        CardSet drawn = 0;
        for (const cards::Card card : deals_[i].after(holds_[numbers_[i]])) {
          drawn |= set_of(card);
        }
        numbers_[i] = number_of(drawn);
        __builtin_prefetch(&prizes_[numbers_[i]]);
      }
      for (std::size_t i = 0; i < size; ++i) {
        ++tally.counts[prizes_[numbers_[i]]];
      }
    }
  }

 private:
  static constexpr std::size_t batch_size = 128;

  unsigned deck_size_;
  std::span<const std::uint8_t> holds_;
  std::span<const std::uint8_t> prizes_;
  Isa isa_;
  std::vector<Deal> deals_;
  std::array<std::uint32_t, batch_size> numbers_{};
};

}  // namespace

const Solution& VideoPoker::solution() const {
  std::call_once(solved_, [&] { solution_ = std::make_unique<const Solution>(table_); });
  return *solution_;
}

const std::vector<std::uint8_t>& VideoPoker::holds() const {
  std::call_once(listed_, [&] { holds_ = solution().list_holds(); });
  return holds_;
}

Round VideoPoker::play(Draws& draws) const {
  const Deal deal(table_.deck_size(), draws);
  return {.outcome = table_.prize_of(deal.after(holds()[number_of(deal.hand)]))};
}

std::unique_ptr<Draws> VideoPoker::block_draws(Block block) const {
  return std::make_unique<ShortDraws>(Stream(block));
}

std::unique_ptr<Kernel> VideoPoker::make_kernel(Isa isa) const { return std::make_unique<DrawKernel>(*this, isa); }

}  // namespace longrun::video_poker
