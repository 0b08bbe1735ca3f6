// Batches play these games too. What differs is that their stops come from streams, in order, so the free spins are
// one endless sequence, from which the rounds take their turns.

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "engine/random/bulk_draws.hpp"
#include "engine/random/rejection.hpp"
#include "games/slot/fast/kernels.hpp"
#include "games/slot/fast/lanes/batch_player.hpp"
#include "games/slot/fast/lanes/small_results.hpp"
#include "games/slot/play/reel_draws.hpp"

namespace longrun::slot {
namespace {

// The stops of one reel, just as `StreamDraws` would draw them.
class StreamedReel {
 public:
  explicit StreamedReel(const Strip& strip) : range_(strip.total_weight()), stops_(lanes::Choice::of_stops(strip)) {}

  void start(const Stream& stream) {
    stream_ = stream;
    ahead_.clear();
  }

  void draw(Isa isa, std::size_t count, lanes::Words& stops) {
    const std::size_t bytes_a_try = std::size_t{1}
                                    << ((range_ > byte_values ? 1U : 0U) + (range_ >= half_word_values ? 1U : 0U));
    std::size_t drawn = ahead_.size();
    std::ranges::copy(ahead_, stops.begin());
    while (drawn < count) {
      // The stream is read in whole steps, which give at most as many draws too many as there are spare lanes.
      const std::size_t steps = (((count - drawn) * bytes_a_try) + lanes::spare_lanes - 1) / lanes::spare_lanes;
      lanes::Words words;
      const std::span bits = std::span(words).first(steps * lanes::spare_lanes / sizeof(std::uint32_t));
      stream_->fill(bits);
      drawn += draw_in_bulk(isa, {reinterpret_cast<const std::uint8_t*>(bits.data()), bits.size_bytes()}, range_,
                            &stops[drawn]);
    }
    ahead_.assign(stops.begin() + count, stops.begin() + drawn);
    if (stops_.is_fixed()) {
      std::fill_n(stops.begin(), count, stops_.value_of(0));
    } else {
      stops_.look_up(std::span(stops).first(count));
    }
  }

 private:
  std::uint32_t range_;
  lanes::Choice stops_;
  std::optional<Stream> stream_;
  /// The draws that have been made and not yet used.
  std::vector<std::uint32_t> ahead_;
};

// The endless spins of one mode in one block.
class StreamedSpins {
 public:
  StreamedSpins(const Mode& mode, std::uint64_t first_purpose, Isa isa)
      : player_(mode, isa),
        reels_(mode.reels.sets.front().begin(), mode.reels.sets.front().end()),
        first_purpose_(first_purpose),
        isa_(isa) {}

  [[nodiscard]] const std::optional<lanes::SpinTable>& table() const { return player_.table(); }

  void start(Block block) {
    for (std::uint64_t purpose = first_purpose_; StreamedReel & reel : reels_) {
      reel.start(Stream(block, purpose++, isa_));
    }
    taken_ = spins_.count = 0;
  }

  const lanes::BatchSpins& play_batch(std::size_t count) {
    spins_.count = count;
    for (std::size_t reel = 0; reel < reels_.size(); ++reel) {
      reels_[reel].draw(isa_, count, spins_.stops[reel]);
    }
    player_.play_from_stops();
    return spins_;
  }

  // What a record of the last batch comes to. Only the rules can say what its last win was.
  SpinResult result(std::size_t place, Awards& awards, Combination* last_win = nullptr) {
    const lanes::SpinDetails& details = spins_.details(place);
    if (details.is_handed_over || last_win != nullptr) {
      return lanes::play_given_stops(player_.layout().mode, spins_, spins_.recorded[place], awards, last_win);
    }
    if (details.award.count > 0) {
      awards.push_back({.count = details.award.count});
    }
    return {.credits = spins_.credits[place]};
  }

  SpinResult next_spin(Awards& awards) {
    if (taken_ == spins_.count) [[unlikely]] {
      // A short run needs few, so the batches start small.
      play_batch(std::clamp<std::size_t>(2 * spins_.count, 64, lanes::batch_lanes));
      spins_.recorded[spins_.recorded_count] = UINT16_MAX;
      spins_.has_details[spins_.recorded_count] = 0;
      taken_ = next_place_ = 0;
    }
    const std::size_t place = next_place_;
    const std::size_t has_record = spins_.recorded[place] == taken_++ ? 1 : 0;
    next_place_ += has_record;
    if ((spins_.has_details[place] & has_record) != 0) [[unlikely]] {
      return result(place, awards);
    }
    return {.credits = spins_.credits[place] * has_record};
  }

 private:
  lanes::BatchPlayer player_;
  lanes::BatchSpins& spins_ = player_.spins();
  std::vector<StreamedReel> reels_;
  std::uint64_t first_purpose_;
  Isa isa_;
  std::size_t taken_ = 0;
  std::size_t next_place_ = 0;
};

// This gives a round the spins that the batches have already played.
struct StreamedSource {
  std::unique_ptr<StreamedSpins> paid;
  std::unique_ptr<StreamedSpins> free;
  /// The paid spin's place among its batch's records.
  std::size_t place = 0;
  Combination* last_win = nullptr;

  // The only feature is of spins, which draw nothing but their stops and remember nothing.
  static Draws& next_draws() { throw std::logic_error("this machine draws only stops"); }
  static FeatureMemory start_spins(const Mode& /*mode*/) { return {}; }
  SpinResult paid_spin(const Mode& /*mode*/, Awards& awards) const { return paid->result(place, awards, last_win); }
  SpinResult feature_spin(std::size_t /*feature*/, const Mode& /*mode*/, FeatureMemory& /*memory*/,
                          Awards& awards) const {
    return free->next_spin(awards);
  }
};

class StreamKernel final : public WinKernel {
 public:
  StreamKernel(const SlotGame& game, Isa isa)
      : game_(game),
        source_{.paid = std::make_unique<StreamedSpins>(game.machine().base(), paid_reels_purpose, isa)},
        small_(game.machine().base(), isa) {
    if (!game.machine().features.empty()) {
      source_.free = std::make_unique<StreamedSpins>(*game.machine().features.front().mode(), free_reels_purpose, isa);
    }
  }

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    start(block);
    play_on(block, 0, rounds, tally, watch);
  }

  bool play_on(Block /*block*/, std::uint64_t /*first*/, std::uint64_t end, Tally& tally, BlockWatch& watch) override {
    small_.clear();
    table_counts_.clear();
    LargestWin largest{.round = first_round_};
    std::uint64_t losses = 0;
    while (played_ < end) {
      watch.check_stop();
      const lanes::BatchSpins& spins =
          source_.paid->play_batch(std::min<std::uint64_t>(lanes::batch_lanes, end - played_));
      losses += spins.count - spins.recorded_count;
      if (game_.counts_combinations()) {
        count_combinations(spins, tally, largest);
      } else {
        count_wins(spins, tally, largest);
      }
      played_ += spins.count;
    }
    const auto add = [&](const SpinResult& result, std::uint64_t times, const Combination& won = {}) {
      // A result that cannot come up has no outcome, and in some games a loss is one.
      if (times > 0) {
        add_rounds(tally, round_of(result, won), times);
      }
    };
    add({}, losses);
    small_.hand_in(add);
    for (std::size_t place = 0; place < table_counts_.size(); ++place) {
      const lanes::SpinTable::Result& result = source_.paid->table()->results()[place];
      add({.credits = result.credits}, table_counts_[place], result.won);
    }
    tally.largest.offer(largest);
    return true;
  }

  void list_wins(Block block, std::uint64_t first, std::span<Credits> wins) override {
    if (first == 0 || first != played_ || block.seed != block_.seed || block.index != block_.index) {
      start(block);
    }
    std::ranges::fill(wins, 0);
    while (played_ < first + wins.size()) {
      const lanes::BatchSpins& spins =
          source_.paid->play_batch(std::min<std::uint64_t>(lanes::batch_lanes, first + wins.size() - played_));
      for (std::size_t place = 0; place < spins.recorded_count; ++place) {
        const Credits win = spins.has_details[place] != 0 ? play_round(spins, place).credits
                                                          : std::min(spins.credits[place], game_.machine().max_win);
        if (const std::uint64_t round = played_ + spins.recorded[place]; round >= first) {
          wins[round - first] = win;
        }
      }
      played_ += spins.count;
    }
  }

 private:
  void start(Block block) {
    block_ = block;
    first_round_ = block.index * game_.block_rounds();
    played_ = 0;
    source_.paid->start(block);
    if (source_.free) {
      source_.free->start(block);
    }
  }

  // The round of a paid spin that wins no award.
  [[nodiscard]] SlotRound round_of(const SpinResult& spin, const Combination& won) const {
    return game_.round_of({.credits = std::min(spin.credits, game_.machine().max_win), .paid_spin = spin}, won);
  }

  RoundResult play_round(const lanes::BatchSpins& spins, std::size_t place, Combination* last_win = nullptr) {
    source_.place = place;
    source_.last_win = last_win;
    return naming_round(first_round_ + played_ + spins.recorded[place], [&] { return player_.play(); });
  }

  // A win that is larger than any so far is seen to by itself.
  void count_wins(const lanes::BatchSpins& spins, Tally& tally, LargestWin& largest) {
    for (const std::size_t place : small_.add_batch(spins, largest.win + 1, nullptr)) {
      const RoundResult result = play_round(spins, place);
      largest.offer({.win = result.credits, .round = first_round_ + played_ + spins.recorded[place]});
      if (result.plays_feature || !small_.add(result.paid_spin, 1)) {
        add_rounds(tally, game_.round_of(result));
      }
    }
  }

  void count_combinations(const lanes::BatchSpins& spins, Tally& tally, LargestWin& largest) {
    const std::optional<lanes::SpinTable>& table = source_.paid->table();
    table_counts_.resize(table ? table->results().size() : 0);
    for (std::size_t place = 0; place < spins.recorded_count; ++place) {
      if (!table) {
        Combination won;
        const RoundResult result = play_round(spins, place, &won);
        add_rounds(tally, game_.round_of(result, won));
        largest.offer({.win = result.credits, .round = first_round_ + played_ + spins.recorded[place]});
      } else if (++table_counts_[table->result_of(place)] == 1) [[unlikely]] {
        // Only a result's first showing can be the largest win.
        largest.offer({.win = std::min(spins.credits[place], game_.machine().max_win),
                       .round = first_round_ + played_ + spins.recorded[place]});
      }
    }
  }

  const SlotGame& game_;
  StreamedSource source_;
  RoundObserver nobody_;
  RoundPlayer<StreamedSource, RoundObserver> player_{game_.machine(), game_.bet(), source_, nobody_,
                                                     game_.step_limit()};
  lanes::SmallResults small_;
  /// How often each of the table's results has come up.
  std::vector<std::uint64_t> table_counts_;

  Block block_;
  std::uint64_t first_round_ = 0;
  std::uint64_t played_ = 0;
};

}  // namespace

std::unique_ptr<WinKernel> make_stream_kernel(const SlotGame& game, Isa isa) {
  return std::make_unique<StreamKernel>(game, isa);
}

}  // namespace longrun::slot
