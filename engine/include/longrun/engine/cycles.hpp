#pragma once

// For games that carry a state. Their rounds depend on each other, but the cycles from one reset to the next do not.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "longrun/engine/game.hpp"

namespace longrun {

/// What a cycle adds to the top and to the bottom of a ratio, such as its win and its rounds.
struct Cycle {
  std::int64_t top = 0;
  std::int64_t bottom = 0;

  /// With one more round. A top stops growing before it overflows, which could only touch an interval's width.
  [[nodiscard]] Cycle after(std::uint64_t amount) const {
    constexpr std::int64_t most = INT64_MAX / 2;
    return {.top = std::min(most, top + static_cast<std::int64_t>(std::min<std::uint64_t>(amount, most))),
            .bottom = bottom + 1};
  }
};

/// The part of a tally that gives a ratio of sums its standard error. A cycle that is cut short counts as it stands.
class CycleSums {
 public:
  /// The sums may be negative, and are in two's complement.
  enum Place : std::uint8_t { tops, bottoms, top_squares, products, bottom_squares, size };

  __extension__ using Signed = __int128;

  CycleSums() = default;
  /// Adds the part to the shape.
  CycleSums(TallyShape& shape, std::string name) : first_(shape.add_sums(std::move(name), size)) {}

  [[nodiscard]] const WideSum& sum(const Tally& tally, Place place) const { return tally.sums.at(first_ + place); }

  /// This is for a kernel that has added up many cycles by itself.
  void add_to(Tally& tally, Place place, Signed value) const {
    tally.sums[first_ + place] += WideSum{.low = static_cast<Uint128>(value), .high = value < 0 ? UINT64_MAX : 0};
  }

  /// Adds a cycle. One that is still growing may be added again and again, each time with what it was `before`.
  void add(Tally& tally, Cycle cycle, Cycle before = {}) const {
    add_to(tally, tops, Signed{cycle.top} - before.top);
    add_to(tally, bottoms, Signed{cycle.bottom} - before.bottom);
    add_to(tally, top_squares, (Signed{cycle.top} * cycle.top) - (Signed{before.top} * before.top));
    add_to(tally, products, (Signed{cycle.top} * cycle.bottom) - (Signed{before.top} * before.bottom));
    add_to(tally, bottom_squares, (Signed{cycle.bottom} * cycle.bottom) - (Signed{before.bottom} * before.bottom));
  }

 private:
  std::size_t first_ = 0;
};

/// The draws for choosing a block's first state. No round takes them.
inline StreamDraws state_draws(Block block) { return StreamDraws(Stream(block, UINT64_MAX)); }
/// The first of some blocks that belong to no run, for playing the game up to that state.
inline Block trial_block(Block block) { return {.seed = stream_seed(block, UINT64_MAX - 1).state}; }

/// For the `state_at` of a game whose cycles have at most `longest` rounds, such as a shoe. It plays the game to find a
/// state with exactly its chance in the long run. The caller clears any `Cycle` in it, as those rounds are not tallied.
template <class State, class IsReset>
State long_run_state(const Game& game, Block block, std::uint32_t longest, IsReset is_reset) {
  // A round is the nth of its cycle in proportion to the chance that a cycle gets that far.
  StreamDraws ages = state_draws(block);
  for (Block trial = trial_block(block);; ++trial.index) {
    const std::unique_ptr<Draws> draws = game.block_draws(trial);
    bool has_ended = false;
    for (std::uint32_t left = ages.below(longest); left > 0 && !has_ended; --left) {
      game.play(*draws);
      draws->end_round();
      has_ended = is_reset(draws->state<State>());
    }
    if (!has_ended) {
      return draws->state<State>();
    }
  }
}

}  // namespace longrun
