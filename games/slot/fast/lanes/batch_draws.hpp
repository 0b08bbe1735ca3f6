#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/passes.hpp"
#include "games/slot/play/round_draws.hpp"

namespace longrun::slot::lanes {

/// A drawn number that is looked up, and not searched for.
class Choice {
 public:
  explicit Choice(const Drawn& drawn);
  /// Its values are the strip's stops, counted from `first`.
  static Choice of_stops(const Strip& strip, std::uint32_t first = 0);

  [[nodiscard]] std::uint32_t range() const { return ends_.back(); }
  /// Whether a try takes 16 bits.
  [[nodiscard]] bool is_short() const { return range() <= RoundDraws::largest_short_range; }
  [[nodiscard]] bool is_fixed() const { return values_.size() == 1; }
  /// Whether each value is the first one plus its draw.
  [[nodiscard]] bool is_even() const { return is_even_; }
  /// The value for each draw as a byte. It is empty if the range is too large.
  [[nodiscard]] const ByteTable& bytes() const { return bytes_; }
  /// The draws at which that changes.
  [[nodiscard]] std::span<const std::uint8_t> changes() const { return changes_; }

  [[nodiscard]] std::uint32_t value_of(std::uint32_t draw) const {
    if (shift_ == 0) {
      return guide_[draw];
    }
    std::size_t entry = guide_[draw >> shift_];
    while (ends_[entry] <= draw) {
      ++entry;
    }
    return values_[entry];
  }
  /// The same for every draw, if the range is short.
  [[nodiscard]] const std::uint32_t* short_values() const { return guide_.data(); }
  /// It takes a draw even if it is fixed.
  [[nodiscard]] std::uint32_t draw(RoundDraws& draws) const { return value_of(draws.below(range())); }
  /// Replaces each draw by its value.
  void look_up(std::span<std::uint32_t> draws) const;

 private:
  /// For each entry: its value, and the draw at which the next one starts.
  std::vector<std::uint32_t> values_;
  std::vector<std::uint32_t> ends_;
  /// The value for each draw, or if they are too many, the first entry that `draw >> shift_` can mean.
  std::vector<std::uint32_t> guide_;
  unsigned shift_ = 0;
  bool is_even_ = true;
  ByteTable bytes_;
  std::vector<std::uint8_t> changes_;
};

/// The draws of `RoundDraws` for all the spins of a batch, one draw of each spin at a time.
class BatchDraws {
 public:
  BatchDraws(const BatchSpins& spins, const Passes& passes) : spins_(spins), passes_(passes) {}

  /// Goes to the first draw of each spin, which must have its round and step.
  void start(const RoundDraws& draws);

  /// Each spin makes this choice with its next draw.
  void choose(const Choice& choice, Words& values);
  /// The same, for values that fit a byte.
  void choose(const Choice& choice, Plane& values);
  /// The same, where each spin has a choice of its own: the one at its place in `which`.
  void choose(std::span<const Choice> choices, const Words& which, Words& values);
  /// The next choice takes the draw of this number, which may have been used for another.
  void go_to(std::uint32_t draw) { draw_ = draw; }
  /// A choice that is fixed takes no draw.
  void choose_unless_fixed(const Choice& choice, Plane& values);

  /// One spin's draw of this number. It is quick if the last draws of all the spins have left its bits over.
  std::uint32_t draw_for(std::size_t spin, std::uint32_t draw, std::uint32_t range) {
    if (draw / RoundDraws::group_draws == groups_[0] && range <= RoundDraws::largest_short_range) {
      const std::uint32_t bits = RoundDraws::half_of(layers_[0][RoundDraws::word_of(draw)][spin], draw);
      if (const std::optional<std::uint32_t> value = RoundDraws::accept<16>(bits, range)) {
        return *value;
      }
    }
    return draws_of(spin, draw).below(range);
  }

  /// One spin's draws from this number on. They last until the next call.
  RoundDraws& draws_of(std::size_t spin, std::uint32_t draw = 0) {
    const std::optional<std::uint32_t>& first = spins_.first_paid_round;
    draws_.go_to(first ? *first + static_cast<std::uint32_t>(spin) : spins_.rounds[spin],
                 first ? 0 : spins_.steps[spin], draw);
    return draws_;
  }

  /// Once all the spins have made their draws together, each goes on by itself. This calls `make(draws)` with one
  /// spin's draws from where it left off.
  template <class Make>
  void draw_alone(std::size_t spin, Make make) {
    const std::uint32_t draw = draw_ + made_alone_[spin];
    RoundDraws& draws = draws_of(spin, draw);
    if (draw / RoundDraws::group_draws == groups_[0]) {
      const Layer& layer = layers_[0];
      draws.take_first_layer({layer[0][spin], layer[1][spin], layer[2][spin], layer[3][spin]});
    }
    make(draws);
    made_alone_[spin] = draws.drawn() - draw_;
    spins_alone_ = spins_.count;
  }

  /// The same for many spins, in vectors: this makes the tries of as many draws as `counts` has for each lane.
  void draw_ahead(const Batch& batch, const Plane& counts);
  /// Each of these lanes makes this choice with the next of those, and `take(lane, value)` is called.
  template <class Take>
  void choose_ahead(const Choice& choice, std::span<const std::uint16_t> lanes, Take take) {
    const std::uint32_t range = choice.range();
    // A long range's try is not among those made ahead, so it is as if all were rejected.
    const std::uint32_t limit = choice.is_short() ? 0x10000 % range : 0x10000;
    const std::uint16_t* const tries = ahead_.tries.data();
    const std::uint32_t* const values = choice.short_values();
    for_each_listed(lanes, [&](std::size_t /*item*/, std::size_t lane) {
      const std::uint32_t place = ahead_.next[lane]++;
      const std::uint32_t product = tries[place] * range;
      take(lane, (product & 0xffffU) >= limit ? values[product >> 16U] : choice.value_of(draw_again(place, range)));
    });
  }

  [[nodiscard]] std::uint32_t drawn() const { return draw_; }

 private:
  /// The groups of draws that were made ahead, their first tries, and each lane's next place among those.
  struct Ahead {
    std::vector<std::uint32_t> rounds;
    std::vector<std::uint32_t> steps;
    std::vector<std::uint32_t> groups;
    std::vector<std::uint16_t> tries;
    Words next{};
  };

  [[gnu::noinline]] std::uint32_t draw_again(std::uint32_t place, std::uint32_t range);
  /// The words that hold the bits of the next draws.
  const Words& words_in(std::uint32_t layer);

  const BatchSpins& spins_;
  const Passes& passes_;
  RoundDraws draws_{Block()};
  std::uint32_t draw_ = 0;
  /// How many draws each spin has made by itself. It is 0 past the first `spins_alone_`.
  Words made_alone_{};
  std::size_t spins_alone_ = 0;
  std::array<std::uint32_t, 2> groups_{UINT32_MAX, UINT32_MAX};
  std::array<Layer, 2> layers_;
  Ahead ahead_;
};

}  // namespace longrun::slot::lanes
