// Draws that come to the same round are one class, and a block only counts its bytes by class.

#include <algorithm>
#include <optional>

#include "engine/random/draw_layouts.hpp"
#include "engine/random/rejection.hpp"
#include "engine/random/stream_buffer.hpp"
#include "games/slot/fast/byte_classes.hpp"
#include "games/slot/fast/kernels.hpp"

namespace longrun::slot {
namespace {

class ByteKernel final : public WinKernel {
 public:
  ByteKernel(const SlotGame& game, std::uint32_t cycle, Isa isa) : classes_(classify(game, cycle)), isa_(isa) {}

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

  void list_wins(Block block, std::uint64_t first, std::span<Credits> wins) override {
    if (!reader_ || reader_->block.seed != block.seed || reader_->block.index != block.index ||
        reader_->round > first) {
      reader_.emplace(block, isa_);
    }
    while (reader_->round < first) {
      next_win(*reader_);
    }
    read_wins(*reader_, wins);
  }

 private:
  // A place among a block's rounds. It reads only a little ahead, since a session may want few of them.
  struct Reader {
    static constexpr std::size_t byte_count = 256;

    Reader(Block read, Isa isa) : block(read), stream(read, 0, isa) {}

    Block block;
    Stream stream;
    std::uint64_t round = 0;
    std::array<std::uint32_t, byte_count / sizeof(std::uint32_t)> words{};
    std::size_t bytes_used = byte_count;
  };

  ByteClasses classify(const SlotGame& game, std::uint32_t cycle) {
    std::vector<std::uint8_t> class_of_byte;
    for (std::uint32_t draw = 0; draw < cycle; ++draw) {
      PackedDraws stops(std::make_unique<ScriptedDraws>(std::vector{draw}), cycle);
      const SlotRound round = game.play_slot_round(stops);
      class_of_byte.push_back(static_cast<std::uint8_t>(std::ranges::find(kinds_, round) - kinds_.begin()));
      if (class_of_byte.back() == kinds_.size()) {
        kinds_.push_back(round);
      }
    }
    while (class_of_byte.size() < byte_limit(cycle)) {
      class_of_byte.push_back(std::uint8_t{class_of_byte[class_of_byte.size() - cycle]});
    }
    std::ranges::transform(class_of_byte, win_of_byte_.begin(), [&](std::uint8_t kind) { return kinds_[kind].win; });
    return ByteClasses(class_of_byte);
  }

  // A rejected byte's win is overwritten by the next, so there is no branch to mispredict.
  void read_wins(Reader& reader, std::span<Credits> wins) const {
    const std::size_t limit = classes_.limit;
    std::size_t used = reader.bytes_used;
    for (std::size_t done = 0; done < wins.size();) {
      if (used == Reader::byte_count) [[unlikely]] {
        reader.stream.fill(reader.words);
        used = 0;
      }
      const std::uint8_t byte = reinterpret_cast<const std::uint8_t*>(reader.words.data())[used++];
      wins[done] = win_of_byte_[byte];
      done += byte < limit ? 1 : 0;
    }
    reader.bytes_used = used;
    reader.round += wins.size();
  }

  Credits next_win(Reader& reader) const {
    Credits win = 0;
    read_wins(reader, {&win, 1});
    return win;
  }

  [[nodiscard]] std::uint64_t first_round_winning(Block block, Credits win) const {
    Reader reader(block, isa_);
    while (next_win(reader) != win) {
    }
    return reader.round - 1;
  }

  StreamBuffer buffer_;
  std::vector<SlotRound> kinds_;
  std::array<Credits, byte_values> win_of_byte_{};
  ByteClasses classes_;
  Isa isa_;
  std::optional<Reader> reader_;
};

}  // namespace

std::unique_ptr<WinKernel> make_byte_kernel(const SlotGame& game, std::uint32_t cycle, Isa isa) {
  return std::make_unique<ByteKernel>(game, cycle, isa);
}

}  // namespace longrun::slot
