#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "games/slot/machine/classic.hpp"

namespace longrun::slot {

/// The smallest automaton that reads a line's faces from the left and ends in the combination that `line_win` gives.
/// It starts in state 0, and knows only the symbols that each reel can show.
struct LineAutomaton {
  std::size_t symbol_count = 0;
  /// For each reel, the next state at `state * symbol_count + symbol`.
  std::vector<std::vector<std::uint32_t>> next;
  /// The states after the last reel, in sorted order: every combination that a line can show.
  std::vector<Combination> combinations;

  [[nodiscard]] std::uint32_t step(std::size_t reel, std::uint32_t state, Symbol symbol) const {
    return next[reel][(state * symbol_count) + symbol];
  }
  [[nodiscard]] std::size_t state_count(std::size_t reel) const {
    return reel == next.size() ? combinations.size() : next[reel].size() / symbol_count;
  }
};

/// The result is empty if the patterns are so many and so tangled that building it would take more than a second or
/// two.
std::optional<LineAutomaton> make_line_automaton(const ClassicMode& mode);

/// A spin of a classic machine, with the automaton that its solver and its outcomes share.
struct ClassicSpin : ClassicMode {
  ClassicSpin(const Machine& machine, const Mode& mode)
      : ClassicMode(machine, mode), automaton(pays_ways() ? std::nullopt : make_line_automaton(*this)) {}

  /// There is none in a ways game, or when the patterns are too tangled.
  std::optional<LineAutomaton> automaton;
};

}  // namespace longrun::slot
