#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/blackjack/shoe.hpp"

namespace longrun::blackjack {

/// The rules and the strategy as a table that takes one card a step, with no branch. It plays the rounds that have one
/// hand and no choice by the count, and leaves the others to the rules.
class Automaton {
 public:
  using State = std::uint16_t;
  /// The next state for each card, from the ace.
  using Row = std::array<State, ten>;

  /// A round has just ended in any state below `end_states`, which is its `Ending`. This one ends the rules' rounds.
  static constexpr auto ended_by_rules = static_cast<State>(Ending::split_win);
  static constexpr State end_states = ended_by_rules + 1;
  /// From `ended_by_rules` + n, that many cards are passed over. Every state above these is within a round.
  static constexpr State needs_rules = ended_by_rules + max_round_cards;

  Automaton(const Rules& rules, const Adviser& adviser);

  [[nodiscard]] const Row* rows() const { return rows_.data(); }
  /// The result of each of its own endings.
  [[nodiscard]] const Result& result(std::size_t state) const { return results_[state]; }

 private:
  class Builder;

  std::vector<Row> rows_;
  std::array<Result, end_states> results_{};
};

}  // namespace longrun::blackjack
