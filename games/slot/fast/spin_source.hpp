#pragma once

#include <memory>
#include <vector>

#include "games/slot/fast/byte_table.hpp"
#include "games/slot/fast/payer.hpp"
#include "games/slot/fast/stop_source.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// What a spin came to.
struct ClassicResult {
  std::uint64_t credits = 0;
  std::uint32_t award = 0;
};

/// All that the paid spins, or the free ones, look up. Threads share it.
struct SpinTables {
  explicit SpinTables(const ClassicSpin& mode);

  std::vector<StopTable> reels;
  /// For each reel, the number of scatters that each stop shows.
  std::vector<ByteTable> scatters;
  std::vector<ClassicResult> by_scatters;
  /// Fewer scatters than this win nothing.
  std::size_t fewest_winning = 0;
  std::unique_ptr<Payer> payer;
};

struct SpinBatch {
  PerSpin<std::uint64_t> credits;
  PerSpin<std::uint32_t> awards;
};

/// The endless spins of one mode in one block. Take them either by the batch or singly.
class SpinSource {
 public:
  SpinSource(const SpinTables& tables, Block block, std::uint64_t first_purpose, Isa isa)
      : stops_(tables.reels, block, first_purpose, isa), tables_(tables), isa_(isa) {}

  const SpinBatch& next_batch();

  ClassicResult next_spin() {
    if (taken_ == batch_spins) {
      next_batch();
      taken_ = 0;
    }
    const std::size_t spin = taken_++;
    return {.credits = batch_.credits[spin], .award = batch_.awards[spin]};
  }

 private:
  StopSource stops_;
  SpinBatch batch_{};
  const SpinTables& tables_;
  std::size_t taken_ = batch_spins;
  Isa isa_;
};

}  // namespace longrun::slot
