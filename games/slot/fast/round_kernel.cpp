#include "games/slot/fast/round_kernel.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "games/slot/fast/spin_source.hpp"
#include "games/slot/play/reel_draws.hpp"
#include "games/slot/play/round.hpp"

namespace longrun::slot {
namespace {

struct RoundTables {
  explicit RoundTables(const SlotGame& slot) : game(slot), paid(*game.classic_paid()) {
    if (game.classic_free() != nullptr) {
      free.emplace(*game.classic_free());
    }
  }

  const SlotGame& game;
  SpinTables paid;
  std::optional<SpinTables> free;
};

// This gives a round the spins that the batches have already paid.
struct BatchSource {
  SpinSource free;
  ClassicResult paid;

  // A classic machine's features are all spins, which draw nothing else.
  static Draws& next_draws() { throw std::logic_error("a classic machine draws only stops"); }
  static FeatureMemory start_spins(const Mode& /*mode*/) { return {}; }
  SpinResult paid_spin(const Mode& /*mode*/, Awards& awards) const { return hand_over(paid, awards); }
  SpinResult feature_spin(std::size_t /*feature*/, const Mode& /*mode*/, FeatureMemory& /*memory*/, Awards& awards) {
    return hand_over(free.next_spin(), awards);
  }

  static SpinResult hand_over(const ClassicResult& spin, Awards& awards) {
    if (spin.award > 0) {
      awards.push_back({.count = spin.award});
    }
    return {.credits = spin.credits};
  }
};

// A round is plain if it has no free spins and a small win that sets no record. Those are only counted by their win,
// and join the tally when the block ends.
class RoundKernel final : public Kernel {
 public:
  RoundKernel(std::shared_ptr<const RoundTables> tables, Isa isa)
      : tables_(std::move(tables)), game_(tables_->game), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    SpinSource paid(tables_->paid, block, paid_reels_purpose, isa_);
    BatchSource source{.free = {tables_->free ? *tables_->free : tables_->paid, block, free_reels_purpose, isa_}};
    RoundObserver nobody;
    RoundPlayer player(game_.machine(), game_.bet(), source, nobody, game_.step_limit());
    const std::uint64_t first_round = block.index * default_block_rounds;
    LargestWin largest{.round = first_round};
    for (std::uint64_t played = 0; played < rounds; played += batch_spins) {
      const SpinBatch& batch = paid.next_batch();
      const std::size_t count = std::min<std::uint64_t>(batch_spins, rounds - played);
      const std::size_t others = count_plain(batch, count, std::min(largest.win + 1, small_wins));
      for (const std::size_t spin : std::span(others_).first(others)) {
        source.paid = {.credits = batch.credits[spin], .award = batch.awards[spin]};
        const RoundResult result = player.play();
        add_rounds(tally, game_.round_of(result));
        largest.offer({.win = result.credits, .round = first_round + played + spin});
      }
    }
    hand_in_plain(tally);
    tally.largest.offer(largest);
  }

 private:
  static constexpr std::uint64_t small_wins = 2048;
  // Neighbouring rounds use different counters, so that a run of losses does not queue for one.
  static constexpr std::size_t copies = 4;

  // Counts the plain rounds, lists the others, and returns how many those are.
  std::size_t count_plain(const SpinBatch& batch, std::size_t count, std::uint64_t win_limit) {
    std::size_t others = 0;
#pragma GCC unroll 4
    for (std::size_t spin = 0; spin < count; ++spin) {
      if (batch.credits[spin] < win_limit && batch.awards[spin] == 0) [[likely]] {
        ++plain_[batch.credits[spin]][spin % copies];
      } else {
        others_[others++] = spin;
      }
    }
    return others;
  }

  void hand_in_plain(Tally& tally) {
    for (std::uint64_t win = 0; win < small_wins; ++win) {
      std::uint64_t times = 0;
      for (std::uint32_t& copy : plain_[win]) {
        times += std::exchange(copy, 0);
      }
      if (times > 0) {
        add_rounds(tally, game_.round_of({.credits = win, .paid_spin = {.credits = win}}), times);
      }
    }
  }

  std::shared_ptr<const RoundTables> tables_;
  const SlotGame& game_;
  Isa isa_;
  std::array<std::array<std::uint32_t, copies>, small_wins> plain_{};
  PerSpin<std::size_t> others_{};
};

}  // namespace

KernelMaker prepare_round_kernels(const SlotGame& game) {
  return [tables = std::make_shared<const RoundTables>(game)](Isa isa) {
    return std::make_unique<RoundKernel>(tables, isa);
  };
}

}  // namespace longrun::slot
