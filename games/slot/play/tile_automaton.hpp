#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

/// A place in `TileLetters::tiles`.
using Letter = std::uint32_t;

/// Numbers the tiles that wins can see. A symbol's letter is its own number, and a wild with several multipliers has
/// more letters after those.
struct TileLetters {
  TileLetters(const Mode& mode, std::size_t symbol_count);

  /// The tile must be one of `tiles`.
  [[nodiscard]] Letter of(const Tile& tile) const;

  std::vector<Tile> tiles;
  /// Those that each reel can show, in rising order.
  std::vector<std::vector<Letter>> on_reel;
};

/// Which of a line's wins an automaton finds. With both directions, the last two together find the same as the first,
/// in far fewer states.
enum class LineReading : std::uint8_t {
  all,
  /// The win from the left, and also that from the right if the line is one run.
  left_and_whole,
  /// The win from the right, unless the line is one run. It reads the reels from the right.
  right_alone
};

/// The smallest automaton that reads a line's letters and ends in the wins that `line_wins` gives. It starts in state
/// 0.
struct TileAutomaton {
  using Wins = std::array<Combination, 2>;

  std::size_t letter_count = 0;
  /// For each reel in the order of reading, the next state at `state * letter_count + letter`.
  std::vector<std::vector<std::uint32_t>> next;
  /// The states after the last reel, in sorted order.
  std::vector<Wins> endings;
};

/// This takes a second or two.
inline constexpr std::size_t max_automaton_work = 36'000'000;

/// The result is empty if building it would take more than `max_work`.
std::optional<TileAutomaton> make_tile_automaton(const Mode& mode, const TileLetters& letters, LineReading reading,
                                                 std::size_t max_work = max_automaton_work);

}  // namespace longrun::slot
