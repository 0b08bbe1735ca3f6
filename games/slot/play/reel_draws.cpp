#include "games/slot/play/reel_draws.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/random/bulk_draws.hpp"
#include "engine/random/rejection.hpp"

namespace longrun::slot {
namespace {

// Every draw of a reel has the same range, so many are made at once, with no branch on those that are rejected. They
// are then laid out in the order in which spins take them.
class ReelDraws final : public Draws {
 public:
  ReelDraws(Block block, const Mode& mode, std::uint64_t purpose, std::unique_ptr<Draws> bonus)
      : bonus_(std::move(bonus)) {
    reels_.reserve(mode.reel_count());
    for (const Strip& strip : mode.reels.sets.front()) {
      reels_.push_back({.stream = Stream(block, purpose++), .range = strip.total_weight()});
    }
  }

  std::uint32_t below(std::uint32_t /*range*/) override { return next_ != end_ ? *next_++ : first_of_more(); }
  std::size_t weighted(std::span<const std::uint32_t> sums) override { return place_of_draw(sums, below(sums.back())); }
  Draws& bonus() override { return bonus_ ? *bonus_ : *this; }

 private:
  struct Reel {
    Stream stream;
    std::uint32_t range = 0;
    /// The draws that have been made and not yet laid out.
    std::vector<std::uint32_t> made;
  };

  // Inlining it would make every draw save the registers that it needs.
  [[gnu::noinline]] std::uint32_t first_of_more() {
    // A short session needs few, so it starts small.
    const std::size_t spins_ahead = std::clamp<std::size_t>(2 * in_order_.size() / reels_.size(), 8, 128);
    in_order_.resize(spins_ahead * reels_.size());
    for (std::size_t reel = 0; auto& [stream, range, made] : reels_) {
      while (made.size() < spins_ahead) {
        std::array<std::uint32_t, 64> words;
        std::array<std::uint32_t, sizeof(words)> draws;
        stream.fill(words);
        const std::span bytes(reinterpret_cast<const std::uint8_t*>(words.data()), sizeof(words));
        made.insert(made.end(), draws.data(), draws.data() + draw_in_bulk(best_isa(), bytes, range, draws.data()));
      }
      for (std::size_t spin = 0; spin < spins_ahead; ++spin) {
        in_order_[(spin * reels_.size()) + reel] = made[spin];
      }
      made.erase(made.begin(), made.begin() + static_cast<std::ptrdiff_t>(spins_ahead));
      ++reel;
    }
    next_ = in_order_.data();
    end_ = next_ + in_order_.size();
    return *next_++;
  }

  std::vector<Reel> reels_;
  std::unique_ptr<Draws> bonus_;
  std::vector<std::uint32_t> in_order_;
  const std::uint32_t* next_ = nullptr;
  const std::uint32_t* end_ = nullptr;
};

}  // namespace

std::uint32_t byte_cycle(const Machine& machine) {
  std::uint64_t cycle = machine.features.empty() ? 1 : 0;
  for (const Strip& strip : machine.base().reels.sets.front()) {
    cycle = cycle * strip.total_weight() <= byte_values ? cycle * strip.total_weight() : 0;
  }
  return static_cast<std::uint32_t>(cycle);
}

std::unique_ptr<Draws> make_reel_draws(Block block, const Machine& machine) {
  const Mode& free_spin = machine.features.empty() ? machine.base() : *machine.features.front().mode();
  return std::make_unique<ReelDraws>(block, machine.base(), paid_reels_purpose,
                                     std::make_unique<ReelDraws>(block, free_spin, free_reels_purpose, nullptr));
}

}  // namespace longrun::slot
