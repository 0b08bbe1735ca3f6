#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "games/slot/tune/constraints.hpp"

namespace longrun::slot::tune {

/// One small change to one reel. Its stops are those of the reels that it was drawn for.
struct Move {
  enum class Kind : std::uint8_t { replace, swap, insert, remove, reweigh };

  Kind kind = Kind::replace;
  std::size_t reel = 0;
  std::size_t stop = 0;
  /// The other stop of a swap, or the one that gains weight.
  std::size_t other = 0;
  Symbol symbol = 0;
  std::uint32_t weight = 0;

  auto operator<=>(const Move&) const = default;
};

/// Nothing if two moves change one stop, or the result breaks a limit.
std::optional<ReelList> with_moves(ReelList reels, std::vector<Move> moves, std::span<const ReelLimits> limits);

/// Which moves are wanted.
struct MoveFilter {
  /// If this is not empty, a move adds or takes away one of these symbols, or changes a length.
  SymbolSet about;
  SymbolSet spared;
  /// If this is not empty, only these reels are changed.
  std::vector<std::size_t> reels;
  /// Some repeat one of these, at another stop that shows the symbol which it took away.
  std::span<const std::pair<Move, Symbol>> liked;
};

/// Draws moves that keep to the limits.
class MoveSource {
 public:
  MoveSource(std::span<const ReelLimits> limits, std::uint64_t seed)
      : limits_(limits), draws_(Stream({.seed = seed})) {}

  /// Up to `count` different moves, some of which put back a stop of `first`.
  std::vector<Move> draw(const ReelList& reels, const ReelList& first, std::size_t count, const MoveFilter& filter);

  /// Changes the reel until it keeps to its limits. Returns false if it finds no way to.
  bool repair(Reel& reel, std::size_t number, bool only_swaps);
  void shuffle(Reel& reel);

  std::size_t below(std::size_t count) { return draws_.below(static_cast<std::uint32_t>(count)); }

 private:
  Move random_move(const Reel& reel, std::size_t number);
  Move repeated_move(const ReelList& reels, const std::pair<Move, Symbol>& liked);
  [[nodiscard]] Reel with_stacks_laid(Reel reel, const ReelLimits& limits);
  void aim_at_changed_stop(const Reel& reel, const Reel& first, Move& move);
  [[nodiscard]] bool is_a_change(const Reel& reel, const Move& move) const;

  std::span<const ReelLimits> limits_;
  StreamDraws draws_;
};

}  // namespace longrun::slot::tune
