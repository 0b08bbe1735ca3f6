#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "games/slot/model/drawn.hpp"
#include "games/slot/play/philox.hpp"
#include "longrun/engine/draws.hpp"

namespace longrun::slot {

/// The draw layout of a slot that is not classic, which docs/streams.md defines. Every draw is a function of the
/// block's stream seed and of its place: the round, the step within the round, and its number within the step. A
/// rejected try moves no other draw. So any round can be played at once, and a kernel may make draws in any order.
class RoundDraws final : public Draws {
 public:
  /// One output of Philox has 16 bits for each of this many draws, which are a group.
  static constexpr std::uint32_t group_draws = 8;
  /// A try for a larger range joins the bits of two layers.
  static constexpr std::uint32_t largest_short_range = 4096;

  /// `round` counts from the block's first.
  explicit RoundDraws(Block block, std::uint64_t round = 0) : seed_(stream_seed(block, 0)) {
    go_to(static_cast<std::uint32_t>(round), 0);
  }

  /// The draw that a try of `bits` random bits gives, unless it is rejected.
  template <unsigned bits>
  static std::optional<std::uint32_t> accept(std::uint32_t tried, std::uint32_t range) {
    constexpr std::uint64_t values = std::uint64_t{1} << bits;
    const std::uint64_t product = std::uint64_t{tried} * range;
    if (const std::uint64_t low = product % values; low < range && low < values % range) [[unlikely]] {
      return std::nullopt;
    }
    return static_cast<std::uint32_t>(product / values);
  }

  /// A draw's own bits in the word that it shares with another.
  static std::uint32_t half_of(std::uint32_t word, std::uint32_t draw) { return (word >> (16 * (draw % 2))) & 0xffffU; }
  static std::uint32_t word_of(std::uint32_t draw) { return draw % group_draws / 2; }

  std::uint32_t below(std::uint32_t range) override {
    // Nearly every draw is a first try that is far from being rejected.
    if (const std::uint32_t draw = draw_; draw / group_draws == group_ && range <= largest_short_range) {
      if (const std::uint32_t product = first_tries_[draw % group_draws] * range; (product & 0xffffU) >= range) {
        ++draw_;
        return product >> 16U;
      }
    }
    return below_from_layers(range);
  }

  std::size_t weighted(std::span<const std::uint32_t> sums) override { return place_of_draw(sums, below(sums.back())); }

  void end_round() override;

  /// Moves on to the round's next step. The paid spin is step 0.
  RoundDraws& bonus() override {
    go_to(round_, step_ + 1);
    return *this;
  }

  void go_to(std::uint32_t round, std::uint32_t step, std::uint32_t draw = 0) {
    round_ = round;
    step_ = step;
    draw_ = draw;
    group_ = UINT32_MAX;
  }

  /// Spares it the first layer of the next draw's group, which the caller has made already.
  void take_first_layer(const PhiloxWords& words) {
    group_ = draw_ / group_draws;
    first_tries_ = std::bit_cast<Tries>(words);
    second_tries_.reset();
  }

  [[nodiscard]] std::uint32_t step() const { return step_; }
  /// The number of the next draw.
  [[nodiscard]] std::uint32_t drawn() const { return draw_; }

  [[nodiscard]] PhiloxKey key() const {
    return {static_cast<std::uint32_t>(seed_.state), static_cast<std::uint32_t>(seed_.state >> 32U)};
  }
  [[nodiscard]] PhiloxWords counter(std::uint32_t round, std::uint32_t step, std::uint32_t group,
                                    std::uint32_t layer) const {
    return {round, step, group ^ static_cast<std::uint32_t>(seed_.sequence),
            layer ^ static_cast<std::uint32_t>(seed_.sequence >> 32U)};
  }

 private:
  using Tries = std::array<std::uint16_t, group_draws>;

  [[nodiscard]] Tries tries_in(std::uint32_t layer) const;
  [[gnu::noinline]] std::uint32_t below_from_layers(std::uint32_t range);
  void look_ahead();

  StreamSeed seed_;
  std::uint32_t round_ = 0;
  std::uint32_t step_ = 0;
  std::uint32_t draw_ = 0;
  std::uint32_t group_ = 0;
  Tries first_tries_{};
  std::optional<Tries> second_tries_;
  /// The first output of each of the coming rounds, from `ahead_from_` on. Several are made in the time of one.
  std::array<PhiloxWords, 16> ahead_{};
  std::optional<std::uint32_t> ahead_from_;
};

}  // namespace longrun::slot
