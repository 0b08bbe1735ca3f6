#include "games/slot/fast/combination_kernel.hpp"

#include <algorithm>

#include "games/slot/fast/byte_table.hpp"
#include "games/slot/fast/line_steps.hpp"
#include "games/slot/fast/stop_source.hpp"
#include "games/slot/play/reel_draws.hpp"

namespace longrun::slot {
namespace {

struct CombinationTables {
  explicit CombinationTables(const SlotGame& game) {
    const ClassicSpin& mode = *game.classic_paid();
    for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
      const Strip& strip = mode.strips()[reel];
      reels.emplace_back(strip);
      faces.emplace_back(strip.size(), [&](std::size_t stop) { return strip.at(stop, mode.lines().front()[reel]); });
    }
    const LineAutomaton& automaton = *mode.automaton;
    steps = line_steps(automaton);
    for (const Combination& combination : automaton.combinations) {
      rounds.push_back({.outcome = rounds.size(),
                        .win = std::min(combination.pay, game.machine().max_win),
                        .paid_spin_wins = combination.pay > 0});
    }
  }

  std::vector<StopTable> reels;
  // The face that each stop puts on the line.
  std::vector<ByteTable> faces;
  std::vector<std::uint32_t> steps;
  // The round that each combination comes to.
  std::vector<SlotRound> rounds;
};

class CombinationKernel final : public Kernel {
 public:
  CombinationKernel(std::shared_ptr<const CombinationTables> tables, Isa isa) : tables_(std::move(tables)), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    StopSource source(tables_->reels, block, paid_reels_purpose, isa_);
    // Neighbouring rounds use different counters, so that a run of losses does not queue for one.
    constexpr std::size_t copies = 4;
    std::vector<std::uint32_t> counts(tables_->rounds.size() * copies);
    const std::uint32_t* const steps = tables_->steps.data();
    const std::uint64_t first_round = block.index * default_block_rounds;
    for (std::uint64_t played = 0; played < rounds; played += batch_spins) {
      const BatchStops& stops = source.next();
      alignas(64) std::array<SpinBytes, max_reels> faces;
      for (std::size_t reel = 0; reel < tables_->faces.size(); ++reel) {
        tables_->faces[reel].look_up(isa_, stops[reel], faces[reel]);
      }
      const std::size_t count = std::min<std::uint64_t>(batch_spins, rounds - played);
      with_reel_count(tables_->reels.size(), [&](auto reel_count) {
        for (std::size_t spin = 0; spin < count; ++spin) {
          std::size_t state = 0;
          for (std::size_t reel = 0; reel < reel_count; ++reel) {
            state = steps[state + faces[reel][spin]];
          }
          // Only a combination's first showing can be the largest win.
          if (++counts[(state * copies) + (spin % copies)] == 1) [[unlikely]] {
            tally.largest.offer({.win = tables_->rounds[state].win, .round = first_round + played + spin});
          }
        }
      });
    }
    for (std::size_t counter = 0; counter < counts.size(); ++counter) {
      add_rounds(tally, tables_->rounds[counter / copies], counts[counter]);
    }
  }

 private:
  std::shared_ptr<const CombinationTables> tables_;
  Isa isa_;
};

}  // namespace

KernelMaker prepare_combination_kernels(const SlotGame& game) {
  return [tables = std::make_shared<const CombinationTables>(game)](Isa isa) {
    return std::make_unique<CombinationKernel>(tables, isa);
  };
}

}  // namespace longrun::slot
