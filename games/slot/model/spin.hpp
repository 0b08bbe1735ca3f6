#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "games/slot/model/win.hpp"
#include "games/slot/model/window.hpp"
#include "longrun/engine/draws.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {

/// What a feature's spins carry from one to the next. Each play of a feature starts with a fresh one.
struct FeatureMemory {
  Cells sticky_cells;
  std::array<std::uint32_t, max_cells> sticky_values{};
  std::array<Symbol, max_cells> sticky_symbols{};
  std::uint64_t tumbles = 0;
  std::uint64_t multiplier_total = 0;
  Symbol expanding_symbol = 0;
};

/// What a spin came to, apart from its awards.
struct SpinResult {
  /// All that it won, before any cap.
  Credits credits = 0;
  /// The part of that which scatters paid.
  Credits scatter_credits = 0;
  std::uint32_t tumbles = 0;

  auto operator<=>(const SpinResult&) const = default;
};

/// A round has passed one of the limits of limits.hpp. Whoever knows the round's number adds it.
class RoundLimitError : public InputError {
 public:
  using InputError::InputError;
};

struct Mode;
struct Spin;

/// A spin's last window, with what it takes to play on from it.
struct LandedWindow {
  const Mode* mode = nullptr;
  std::size_t reel_set = 0;
  std::array<std::uint32_t, max_reels> stops{};
  Window window;
  Symbol mystery_symbol = 0;
};

/// Is shown the inside of a spin. The wins and awards of a window come before the window itself.
class SpinObserver {
 public:
  virtual ~SpinObserver() = default;
  virtual void on_win(const Spin& /*spin*/, const Win& /*win*/) {}
  virtual void on_award(const Spin& /*spin*/, const Award& /*award*/, std::size_t /*symbols_counted*/) {}
  virtual void on_window(const Spin& /*spin*/) {}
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
};

/// A spin in progress, which the mechanics work on in turn.
struct Spin : SpinContext {
  explicit Spin(const SpinContext& context) : SpinContext(context) {}
  /// Takes up a window that has been played already.
  Spin(const SpinContext& context, const LandedWindow& from)
      : SpinContext(context),
        reel_set(from.reel_set),
        stops(from.stops),
        window(from.window),
        mystery_symbol(from.mystery_symbol) {}

  std::size_t reel_set = 0;
  /// The stop in each reel's top row. Tumbles move it up the strip.
  std::array<std::uint32_t, max_reels> stops{};
  Window window;
  /// The cells that have just been filled.
  Cells landed;
  /// The window as wins see it, where that differs.
  std::optional<Window> covered;
  /// What the mystery symbols turn into, and the cells in which some have just done so.
  Symbol mystery_symbol = 0;
  Cells revealed;

  /// The multipliers on every win, on this window's wins but for scatters, and at the end on all but scatters.
  std::uint64_t multiplier = 1;
  std::uint64_t window_multiplier = 1;
  std::uint64_t closing_multiplier = 1;

  /// The cells of this window's wins and awards.
  Cells won;
  Credits symbol_credits = 0;
  Credits scatter_credits = 0;
  std::uint32_t tumbles = 0;
  bool is_last_window = false;

  [[nodiscard]] const Window& paying_window() const { return covered ? *covered : window; }
  [[nodiscard]] LandedWindow landed_window(const Mode& mode) const {
    return {.mode = &mode, .reel_set = reel_set, .stops = stops, .window = window, .mystery_symbol = mystery_symbol};
  }

  /// `win.credits` comes without the spin's own multipliers.
  void add(const Win& win) {
    const bool is_scatter = win.combination.kind == Combination::Kind::scatter;
    const Credits credits =
        saturated_product(saturated_product(win.credits, multiplier), is_scatter ? 1 : window_multiplier);
    Credits& total = is_scatter ? scatter_credits : symbol_credits;
    total = saturated_sum(total, credits);
    won |= win.cells;
    if (observer != nullptr) {
      Win multiplied = win;
      multiplied.credits = credits;
      observer->on_win(*this, multiplied);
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
            .tumbles = tumbles};
  }
};

}  // namespace longrun::slot
