#include "games/slot/fast/byte_kernel.hpp"

#include <algorithm>

#include "engine/random/rejection.hpp"
#include "engine/random/stream_buffer.hpp"
#include "games/slot/fast/byte_classes.hpp"

namespace longrun::slot {
namespace {

class ByteKernel final : public Kernel {
 public:
  ByteKernel(const std::vector<SlotRound>& rounds, Isa isa) : classes_(classify(rounds)), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    Stream stream(block, 0, isa_);
    ClassCounts counts{};
    std::uint64_t played = 0;
    while (played < rounds) {
      std::span<const std::uint8_t> bytes = buffer_.refill(stream);
      // A byte is at most one round, so this many cannot overshoot.
      while (!bytes.empty() && played < rounds) {
        const std::size_t safe = std::min<std::uint64_t>(bytes.size(), rounds - played);
        played += count_classes(isa_, classes_, bytes.first(safe), counts);
        bytes = bytes.subspan(safe);
      }
    }
    std::uint64_t largest_win = 0;
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
      add_rounds(tally, kinds_[i], counts[i]);
      largest_win = std::max(largest_win, counts[i] > 0 ? kinds_[i].win : 0);
    }
    const std::uint64_t first_round = block.index * default_block_rounds;
    if (largest_win > tally.largest.win || (largest_win == tally.largest.win && first_round < tally.largest.round)) {
      tally.largest.offer({.win = largest_win, .round = first_round + first_round_winning(block, largest_win)});
    }
  }

 private:
  // Draws that come to the same round are one class.
  ByteClasses classify(const std::vector<SlotRound>& rounds) {
    const auto cycle = static_cast<std::uint32_t>(rounds.size());
    std::vector<std::uint8_t> class_of_byte;
    for (std::uint32_t byte = 0; byte < byte_limit(cycle); ++byte) {
      const auto place = static_cast<std::size_t>(std::ranges::find(kinds_, rounds[byte % cycle]) - kinds_.begin());
      if (place == kinds_.size()) {
        kinds_.push_back(rounds[byte % cycle]);
      }
      class_of_byte.push_back(static_cast<std::uint8_t>(place));
    }
    return ByteClasses(class_of_byte);
  }

  std::uint64_t first_round_winning(Block block, std::uint64_t win) {
    Stream stream(block, 0, isa_);
    for (std::uint64_t round = 0;;) {
      for (const std::uint8_t byte : buffer_.refill(stream)) {
        if (byte < classes_.limit && kinds_[classes_.of_byte[byte]].win == win) {
          return round;
        }
        round += byte < classes_.limit ? 1 : 0;
      }
    }
  }

  StreamBuffer buffer_;
  std::vector<SlotRound> kinds_;
  ByteClasses classes_;
  Isa isa_;
};

}  // namespace

std::unique_ptr<Kernel> make_byte_kernel(const std::vector<SlotRound>& rounds, Isa isa) {
  return std::make_unique<ByteKernel>(rounds, isa);
}

}  // namespace longrun::slot
