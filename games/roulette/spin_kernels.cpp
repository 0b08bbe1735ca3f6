#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "engine/random/bulk_draws.hpp"
#include "engine/random/rejection.hpp"
#include "games/roulette/roulette.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::roulette {
namespace {

constexpr std::uint8_t no_bin = triple_zero + 1;
using BinCounts = std::array<std::uint64_t, no_bin + 1>;

// Turns a stream into spins as the game's draws do, a buffer at a time. A rejected draw is `no_bin`.
class BinSource {
 public:
  BinSource(const Wheel& wheel, Isa isa) : wheel_(wheel), total_(wheel.total_weight()), isa_(isa) {
    const auto bin_at = [&](std::uint64_t draw) {
      return static_cast<std::uint8_t>(wheel.bin_at(static_cast<std::uint32_t>(draw)));
    };
    if (wheel.is_fair()) {
      for (std::uint32_t pair = 0; pair < total_ * total_; ++pair) {
        table_.insert(table_.end(), {bin_at(pair % total_), bin_at(pair / total_)});
      }
      table_.insert(table_.end(), {no_bin, no_bin});
    } else if (total_ <= byte_values) {
      for (std::uint32_t byte = 0; byte < byte_values; ++byte) {
        table_.push_back(byte < byte_limit(total_) ? bin_at(byte % total_) : no_bin);
      }
    } else if (total_ < half_word_values) {
      for (std::uint32_t draw = 0; draw < total_; ++draw) {
        table_.push_back(bin_at(draw));
      }
      table_.push_back(no_bin);
    } else {
      // The bin of all the words with these top bits, or `no_bin` where they do not share one.
      for (std::uint64_t top = 0; top < 1U << guide_bits; ++top) {
        const auto bin_of_word = [&](std::uint64_t word) { return bin_at(word * total_ >> 32U); };
        const std::uint8_t bin = bin_of_word(top << (32 - guide_bits));
        table_.push_back(bin == bin_of_word(((top + 1) << (32 - guide_bits)) - 1) ? bin : no_bin);
      }
    }
  }

  [[nodiscard]] Isa isa() const { return isa_; }

  std::span<const std::uint8_t> next(Stream& stream) {
    const auto bytes = buffer_.refill(stream);
    const std::uint8_t* const table = table_.data();
    if (wheel_.is_fair()) {
      draw_half_words(isa_, bytes, static_cast<std::uint16_t>(total_ * total_), draws_);
      for (std::size_t i = 0; i < draws_.size(); ++i) {
        std::memcpy(&bins_[2 * i], &table[2 * std::size_t{draws_[i]}], 2);
      }
      return bins_;
    }
    if (total_ <= byte_values) {
      std::ranges::transform(bytes, bins_.begin(), [table](std::uint8_t byte) { return table[byte]; });
      return bins_;
    }
    if (total_ < half_word_values) {
      draw_half_words(isa_, bytes, static_cast<std::uint16_t>(total_), draws_);
      std::ranges::transform(draws_, bins_.begin(), [table](std::uint16_t draw) { return table[draw]; });
      return std::span(bins_).first(draws_.size());
    }
    return from_words(bytes);
  }

 private:
  static constexpr unsigned guide_bits = 14;

  std::span<const std::uint8_t> from_words(std::span<const std::uint8_t> bytes) {
    const std::uint32_t floor = product_floor(total_, 32);
    const std::size_t count = bytes.size() / sizeof(std::uint32_t);
    for (std::size_t i = 0; i < count; ++i) {
      std::uint32_t word = 0;
      std::memcpy(&word, &bytes[i * sizeof(word)], sizeof(word));
      const std::uint64_t product = std::uint64_t{word} * total_;
      std::uint8_t bin = table_[word >> (32 - guide_bits)];
      if (bin == no_bin) {
        bin = static_cast<std::uint8_t>(wheel_.bin_at(static_cast<std::uint32_t>(product >> 32U)));
      }
      bins_[i] = static_cast<std::uint32_t>(product) < floor ? no_bin : bin;
    }
    return std::span(bins_).first(count);
  }

  StreamBuffer buffer_;
  alignas(64) HalfWordDraws draws_{};
  std::array<std::uint8_t, StreamBuffer::byte_count> bins_{};
  std::vector<std::uint8_t> table_;
  const Wheel& wheel_;
  std::uint32_t total_;
  Isa isa_;
};

class WeightedKernel final : public Kernel {
 public:
  WeightedKernel(const Wheel& wheel, Isa isa) : source_(wheel, isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    Stream stream(block, 0, source_.isa());
    BinCounts counts{};
    std::span<const std::uint8_t> bins;
    for (std::uint64_t left = rounds; left > 0;) {
      bins = bins.empty() ? source_.next(stream) : bins;
      const std::size_t safe = std::min<std::uint64_t>(bins.size(), left);
#pragma GCC unroll 8
      for (const std::uint8_t bin : bins.first(safe)) {
        ++counts[bin];
      }
      left -= safe - std::exchange(counts[no_bin], 0);
      bins = bins.subspan(safe);
    }
    for (std::size_t bin = 0; bin < tally.counts.size(); ++bin) {
      tally.counts[bin] += counts[bin];
    }
  }

 private:
  BinSource source_;
};

// A machine whose state is whether the bet is held in prison. It counts how often each step is taken, and
// the rules then say what those steps paid.
class PrisonKernel final : public Kernel {
 public:
  PrisonKernel(const Rules& rules, const Bet& bet, Isa isa) : source_(rules.wheel, isa) {
    for (std::size_t held = 0; held < 2; ++held) {
      steps_[held][no_bin] = {.held = static_cast<std::uint8_t>(held)};
      for (std::size_t bin = 0; bin < rules.wheel.bin_count(); ++bin) {
        const SpinEffect effect = rules.effect(bet, bin, held == 1);
        const bool ends = effect.kind != SpinEffect::Kind::imprisoned;
        steps_[held][bin] = {.held = static_cast<std::uint8_t>(ends ? 0 : 1),
                             .ends = static_cast<std::uint8_t>(ends ? 1 : 0),
                             .win = static_cast<std::uint8_t>(effect.half_chips())};
        max_ = std::max<std::uint64_t>(max_, effect.half_chips());
      }
    }
  }

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    Stream stream(block, 0, source_.isa());
    std::array<BinCounts, 2> taken{};
    std::span<const std::uint8_t> bins;
    LargestWin largest;
    std::size_t held = 0;
    for (std::uint64_t done = 0; done < rounds;) {
      bins = bins.empty() ? source_.next(stream) : bins;
      // Until the largest win has been seen, go a spin at a time to note its round.
      const bool seeks_largest = largest.win < max_;
      const std::size_t safe = std::min<std::uint64_t>(bins.size(), seeks_largest ? 1 : rounds - done);
      if (seeks_largest) {
        largest.offer({.win = steps_[held][bins.front()].win, .round = (block.index * default_block_rounds) + done});
      }
      for (const std::uint8_t bin : bins.first(safe)) {
        const Step& step = steps_[held][bin];
        ++taken[held][bin];
        done += step.ends;
        held = step.held;
      }
      bins = bins.subspan(safe);
    }
    tally.largest.offer(largest);
    for (std::size_t bin = 0; bin < tally.counts.size(); ++bin) {
      tally.counts[bin] += taken[0][bin];
      for (std::size_t state = 0; state < 2; ++state) {
        const Uint128 win = steps_[state][bin].win;
        tally.sums[win_sum] += win * taken[state][bin];
        tally.sums[win_square_sum] += win * win * taken[state][bin];
      }
    }
  }

 private:
  struct alignas(4) Step {
    std::uint8_t held = 0;
    std::uint8_t ends = 0;
    std::uint8_t win = 0;
  };

  BinSource source_;
  std::array<std::array<Step, no_bin + 1>, 2> steps_{};
  std::uint64_t max_ = 0;
};

// It counts the bins of a fair wheel. One 16-bit draw is two spins, and pairs are counted together.
class PairKernel final : public Kernel {
 public:
  PairKernel(std::uint32_t bin_count, Isa isa)
      : bin_count_(bin_count),
        rejected_(static_cast<std::uint16_t>(bin_count * bin_count)),
        histogram_(rejected_ + 1U),
        isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    Stream stream(block, 0, isa_);
    std::ranges::fill(histogram_, 0);
    for (std::uint64_t left = rounds; left > 0;) {
      draw_half_words(isa_, buffer_.refill(stream), rejected_, pairs_);
      std::span<const std::uint16_t> pairs = pairs_;
      while (!pairs.empty() && left >= 2) {
        const std::size_t safe = std::min<std::uint64_t>(pairs.size(), left / 2);
        left -= 2 * count(pairs.first(safe));
        pairs = pairs.subspan(safe);
      }
      // An odd last round takes the first spin of the next pair.
      const auto next = std::ranges::find_if(pairs, [&](std::uint16_t pair) { return pair != rejected_; });
      if (left == 1 && next != pairs.end()) {
        ++tally.counts[*next % bin_count_];
        left = 0;
      }
    }
    fold_into(tally.counts);
  }

 private:
  // Returns how many were not rejected.
  std::uint64_t count(std::span<const std::uint16_t> pairs) {
    std::uint32_t* const histogram = histogram_.data();
    histogram[rejected_] = 0;
#pragma GCC unroll 8
    for (const std::uint16_t pair : pairs) {
      ++histogram[pair];
    }
    return pairs.size() - histogram[rejected_];
  }

  void fold_into(std::vector<std::uint64_t>& counts) const {
    for (std::size_t second = 0; second < bin_count_; ++second) {
      std::uint64_t row_total = 0;
      for (std::size_t first = 0; first < bin_count_; ++first) {
        const std::uint32_t pair_count = histogram_[(second * bin_count_) + first];
        counts[first] += pair_count;
        row_total += pair_count;
      }
      counts[second] += row_total;
    }
  }

  StreamBuffer buffer_;
  alignas(64) HalfWordDraws pairs_{};
  std::size_t bin_count_;
  std::uint16_t rejected_;
  std::vector<std::uint32_t> histogram_;
  Isa isa_;
};

}  // namespace

std::unique_ptr<Kernel> make_spin_kernel(const Rules& rules, const Bet& bet, Isa isa) {
  if (rules.can_imprison(bet)) {
    return std::make_unique<PrisonKernel>(rules, bet, isa);
  }
  if (rules.wheel.is_fair()) {
    return std::make_unique<PairKernel>(rules.wheel.total_weight(), isa);
  }
  return std::make_unique<WeightedKernel>(rules.wheel, isa);
}

}  // namespace longrun::roulette
