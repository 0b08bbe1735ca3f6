#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "games/slot/fast/lanes/batch.hpp"
#include "games/slot/fast/lanes/choice.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot::lanes {

/// The draws of `RoundDraws` for all the spins of a batch, one draw of each spin at a time.
class LaneDraws {
 public:
  /// One output of Philox for each spin.
  using Layer = std::array<Words, 4>;

  LaneDraws(RoundDraws draws, const BatchSpins& spins, Isa isa) : draws_(std::move(draws)), spins_(spins), isa_(isa) {}

  /// Each spin makes this choice with its next draw.
  void choose(const Choice& choice, Words& values);
  /// The same, for values that fit a byte.
  void choose(const Choice& choice, Plane& values);
  /// The same, where each spin has a choice of its own: the one at its place in `which`.
  void choose(std::span<const Choice> choices, const Words& which, Words& values);

  /// One spin's draw of this number. It is quick if the last draws of all the spins have left its bits over.
  std::uint32_t draw_for(std::size_t spin, std::uint32_t draw, std::uint32_t range) {
    if (draw / RoundDraws::group_draws == groups_[0] && range <= RoundDraws::largest_short_range) {
      const std::uint32_t bits = RoundDraws::half_of(layers_[0][RoundDraws::word_of(draw)][spin], draw);
      if (const std::optional<std::uint32_t> value = RoundDraws::accept<16>(bits, range)) {
        return *value;
      }
    }
    spins_.go_to_draw(spin, draw, draws_);
    return draws_.below(range);
  }

  [[nodiscard]] std::uint32_t drawn() const { return draw_; }

 private:
  /// The words that hold the bits of the next draws.
  const Words& words_in(std::uint32_t layer);

  RoundDraws draws_;
  const BatchSpins& spins_;
  Isa isa_;
  std::uint32_t draw_ = 0;
  std::array<std::uint32_t, 2> groups_{UINT32_MAX, UINT32_MAX};
  std::array<Layer, 2> layers_;
};

}  // namespace longrun::slot::lanes
