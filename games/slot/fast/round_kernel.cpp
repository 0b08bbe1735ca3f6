#include "games/slot/fast/round_kernel.hpp"

#include <algorithm>
#include <utility>

#include "games/slot/fast/reel_draws.hpp"
#include "games/slot/fast/spin_source.hpp"
#include "games/slot/rules/round.hpp"

namespace longrun::slot {
namespace {

struct RoundTables {
  explicit RoundTables(const SlotGame& game) : machine(game.machine()), paid(game, machine.base) {
    if (machine.free) {
      free.emplace(game, *machine.free);
    }
  }

  const Machine& machine;
  SpinTables paid;
  std::optional<SpinTables> free;
};

// A round is plain if it has no free spins and a small win that sets no record. Those are only counted by their win,
// and join the tally when the block ends.
class RoundKernel final : public Kernel {
 public:
  RoundKernel(std::shared_ptr<const RoundTables> tables, Isa isa)
      : tables_(std::move(tables)), machine_(tables_->machine), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally) override {
    SpinSource paid(tables_->paid, block, paid_reels_purpose, isa_);
    SpinSource free(tables_->free ? *tables_->free : tables_->paid, block, free_reels_purpose, isa_);
    const std::uint64_t first_round = block.index * default_block_rounds;
    LargestWin largest{.round = first_round};
    for (std::uint64_t played = 0; played < rounds; played += batch_spins) {
      const SpinBatch& batch = paid.next_batch();
      const std::size_t count = std::min<std::uint64_t>(batch_spins, rounds - played);
      const std::size_t others = count_plain(batch, count, std::min(largest.win + 1, small_wins));
      for (const std::size_t spin : std::span(others_).first(others)) {
        const SpinResult first{.credits = batch.credits[spin], .award = batch.awards[spin]};
        const std::uint64_t win =
            play_free_spins(first.credits, first.award, machine_.max_win, [&] { return free.next_spin(); });
        add_rounds(tally, round_of(first, win));
        largest.offer({.win = win, .round = first_round + played + spin});
      }
    }
    hand_in_plain(tally);
    tally.peak.offer(largest);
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
        add_rounds(tally, round_of({.credits = win}, win), times);
      }
    }
  }

  [[nodiscard]] Round round_of(const SpinResult& paid, std::uint64_t win) const {
    Round round{.outcome = bucket_of(win, machine_.bet), .win = win};
    round.counters[base_hit_counter] = paid.credits > 0 ? 1 : 0;
    round.counters[feature_counter] = paid.award > 0 && paid.credits < machine_.max_win ? 1 : 0;
    return round;
  }

  std::shared_ptr<const RoundTables> tables_;
  const Machine& machine_;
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
