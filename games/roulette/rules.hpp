#pragma once

// The one statement of how a bet is settled. The table, the simulation and the exact model all read it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "games/roulette/board.hpp"
#include "games/table/betting_table.hpp"

namespace longrun::roulette {

/// What a zero does to an even-money bet.
enum class EvenMoney : std::uint8_t { lose, partage, prison };

/// What another zero does to a bet in prison.
enum class PrisonZero : std::uint8_t { stays, loses };

/// What one spin does to a bet.
struct SpinEffect {
  enum class Kind : std::uint8_t { won, lost, halved, imprisoned, freed };

  Kind kind = Kind::lost;
  /// Of the bet's `chips()`, those that come back whole, and the chips that they win.
  unsigned chips_kept = 0;
  unsigned chips_won = 0;

  /// All that comes back.
  [[nodiscard]] unsigned half_chips() const { return kind == Kind::halved ? 1 : 2 * (chips_kept + chips_won); }
};

struct Rules {
  Wheel wheel;
  Board board{wheel};
  EvenMoney even_money = EvenMoney::lose;
  PrisonZero prison_zero = PrisonZero::stays;
  TableLimits limits;

  [[nodiscard]] bool is_even_money(const Bet& bet) const { return board.spots()[bet.pieces.front().spot].odds == 1; }
  [[nodiscard]] bool can_imprison(const Bet& bet) const {
    return even_money == EvenMoney::prison && is_even_money(bet);
  }

  [[nodiscard]] SpinEffect effect(const Bet& bet, std::size_t bin, bool in_prison) const {
    SpinEffect win{.kind = SpinEffect::Kind::won};
    for (const auto& [spot, chips] : bet.pieces) {
      if (std::ranges::binary_search(board.spots_won_by(bin), spot)) {
        win.chips_kept += chips;
        win.chips_won += chips * board.spots()[spot].odds;
      }
    }
    if (win.chips_kept > 0) {
      return in_prison ? SpinEffect{.kind = SpinEffect::Kind::freed, .chips_kept = win.chips_kept} : win;
    }
    if (!is_zero(bin) || !is_even_money(bet) || even_money == EvenMoney::lose ||
        (in_prison && prison_zero == PrisonZero::loses)) {
      return {.kind = SpinEffect::Kind::lost};
    }
    return {.kind = even_money == EvenMoney::partage ? SpinEffect::Kind::halved : SpinEffect::Kind::imprisoned};
  }
};

/// Spins until the bet is settled, and calls `observe(bin, effect)` after each spin.
template <class Observer>
SpinEffect play_out(const Rules& rules, const Bet& bet, Draws& draws, Observer observe) {
  for (bool in_prison = false;; in_prison = true) {
    const std::size_t bin = rules.wheel.spin(draws);
    const SpinEffect effect = rules.effect(bet, bin, in_prison);
    observe(bin, effect);
    if (effect.kind != SpinEffect::Kind::imprisoned) {
      return effect;
    }
  }
}

}  // namespace longrun::roulette
