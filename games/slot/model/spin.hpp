#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "games/slot/model/multiplier_grid.hpp"
#include "games/slot/model/win.hpp"
#include "games/slot/model/window.hpp"
#include "longrun/engine/draws.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {

/// What a feature's spins carry from one to the next. Each play of a feature starts with a fresh one.
struct FeatureMemory {
  Cells sticky_cells;
  /// It has what those cells hold.
  Window stuck;
  MultiplierGrid cell_multipliers;
  std::uint64_t tumbles = 0;
  std::uint64_t multiplier_total = 0;
  Symbol expanding_symbol = 0;
};

/// What a spin came to, apart from its awards.
struct SpinResult {
  /// All that it won, before any cap.
  Credits credits = 0;
  /// The part of that which scatters and collectors paid.
  Credits scatter_credits = 0;
  std::uint32_t tumbles = 0;
  /// The meter's symbols on its last window.
  std::uint32_t metered = 0;

  auto operator<=>(const SpinResult&) const = default;
};

/// A round has passed one of the limits of limits.hpp. Whoever knows the round's number adds it.
class RoundLimitError : public InputError {
 public:
  using InputError::InputError;
};

struct Mode;
struct Spin;
class ScriptObserver;

/// What the reels show, with what it takes to tumble on from it.
struct ReelState {
  using Stops = std::array<std::uint32_t, max_reels>;

  std::size_t reel_set = 0;
  /// The stop in each reel's highest cell. Tumbles move it up the strip.
  Stops stops{};
  /// The stop on each refill strip that will come next. They are drawn at the first tumble.
  std::optional<Stops> refill_stops;
  /// The stop in the top row's leftmost cell, but for the tumbles that have slid it along.
  std::uint32_t top_row_stop = 0;
  /// What the mystery symbols turn into.
  Symbol mystery_symbol = 0;
  Window window;
};

/// A spin's last window, and the rules that it was landed by.
struct LandedWindow : ReelState {
  const Mode* mode = nullptr;
};

/// Is shown the inside of a spin. The wins and awards of a window come before the window itself.
class SpinObserver {
 public:
  virtual ~SpinObserver() = default;
  virtual void on_win(const Spin& /*spin*/, const Win& /*win*/) {}
  virtual void on_award(const Spin& /*spin*/, const Award& /*award*/, std::size_t /*symbols_counted*/) {}
  virtual void on_window(const Spin& /*spin*/) {}
  /// The modifier at this place in the mode's list has changed these cells of the first window.
  virtual void on_modifier(const Spin& /*spin*/, std::size_t /*modifier*/, const ReelState& /*before*/,
                           Cells /*changed*/) {}
  /// It is null unless it also wants to see what a modifier's script prints.
  virtual ScriptObserver* of_scripts() { return nullptr; }
};

/// What a spin is given by the round that plays it.
struct SpinContext {
  Draws& draws;
  Awards& awards;
  /// Null on a paid spin.
  FeatureMemory* memory = nullptr;
  SpinObserver* observer = nullptr;
  /// If this is not empty, the first set of reels takes these stops and draws none.
  std::span<const std::uint32_t> given_stops;
  /// If this is given, a spin that wins an award leaves its last window here.
  std::optional<LandedWindow>* kept = nullptr;
  /// The count that is carried from round to round, if the spin is to add to it.
  std::uint32_t* meter = nullptr;
};

/// A spin in progress, which the mechanics work on in turn.
struct Spin : SpinContext, ReelState {
  explicit Spin(const SpinContext& context) : SpinContext(context) {}
  /// Takes up a window that has been played already.
  Spin(const SpinContext& context, const ReelState& from) : SpinContext(context), ReelState(from) {}

  /// The cells that have just been filled.
  Cells landed;
  /// The window as wins see it, where that differs.
  std::optional<Window> covered;
  /// The cells of this window that landed as mystery symbols.
  Cells revealed;
  /// A bit for each modifier whose chance has come up.
  std::uint32_t due_modifiers = 0;

  /// The multipliers on every win, on this window's wins but for scatters, and at the end on all but scatters.
  std::uint64_t multiplier = 1;
  std::uint64_t window_multiplier = 1;
  std::uint64_t closing_multiplier = 1;
  MultiplierGrid cell_multipliers;

  /// The cells of this window's wins and awards, and those of its wins but for scatters.
  Cells won;
  Cells paid;
  Credits symbol_credits = 0;
  Credits scatter_credits = 0;
  std::uint32_t tumbles = 0;
  std::uint32_t metered = 0;
  bool is_last_window = false;

  [[nodiscard]] const Window& paying_window() const { return covered ? *covered : window; }
  [[nodiscard]] LandedWindow landed_window(const Mode& mode) const { return {*this, &mode}; }

  /// `win.credits` comes without the spin's own multipliers.
  void add(Win&& win) {
    win.credits = saturated_product(win.credits, multiplier);
    if (win.combination.counts_as_scatter()) {
      scatter_credits = saturated_sum(scatter_credits, win.credits);
    } else {
      win.cell_multiplier = cell_multipliers.factor(win.cells);
      win.credits = saturated_product(saturated_product(win.credits, window_multiplier), win.cell_multiplier);
      symbol_credits = saturated_sum(symbol_credits, win.credits);
      paid |= win.cells;
    }
    won |= win.cells;
    if (observer != nullptr) {
      observer->on_win(*this, win);
    }
  }

  void add(const Award& award, std::size_t symbols_counted) {
    awards.push_back(award);
    won |= award.cells;
    if (observer != nullptr) {
      observer->on_award(*this, award, symbols_counted);
    }
  }

  [[nodiscard]] SpinResult result() const {
    return {.credits = saturated_sum(saturated_product(symbol_credits, closing_multiplier), scatter_credits),
            .scatter_credits = scatter_credits,
            .tumbles = tumbles,
            .metered = metered};
  }
};

/// An award for these cells of the window, which takes their cash with it.
inline Award award_of_cells(std::size_t feature, std::uint32_t count, Cells cells, const Window& window) {
  Award award{.feature = feature, .count = count, .cells = cells};
  for (const std::size_t cell : cells& window.with_cash()) {
    award.cash.push_back({.cell = cell, .cash = window.cash(cell)});
  }
  return award;
}

}  // namespace longrun::slot
