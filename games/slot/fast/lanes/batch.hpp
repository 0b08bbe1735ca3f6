#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "games/slot/fast/lanes/layout.hpp"

namespace longrun::slot::lanes {

/// An award, with the number of its cells in place of the cells.
struct CountedAward {
  /// It is 0 if there is no award.
  std::uint32_t count = 0;
  std::uint8_t feature = 0;
  std::uint8_t cells = 0;

  static CountedAward of(const Award& award) {
    return {.count = award.count,
            .feature = static_cast<std::uint8_t>(award.feature),
            .cells = static_cast<std::uint8_t>(award.cells.count())};
  }
};

/// What few spins have.
struct SpinDetails {
  Credits scatter_credits = 0;
  /// A spin that wins more than one is handed over.
  CountedAward award;
  /// The sum of the multiplier symbols that it has used. It is set if that is kept, or if wins are added up.
  std::uint32_t multiplier_sum = 0;
  /// How many of the meter's symbols its last window shows.
  std::uint8_t metered = 0;
  /// The rules must play the spin from its start, and nothing else in its record holds.
  bool is_handed_over = false;
  /// The wins of this many of its windows had been added up by then.
  std::uint8_t windows_paid = 0;
};

/// The spins of a batch, by their numbers in it: what the caller says of them, and then what they came to.
struct BatchSpins {
  std::size_t count = 0;
  /// If this is set, they are the paid spins of the rounds from this one on, and `rounds` and `steps` are not read.
  std::optional<std::uint32_t> first_paid_round;
  Words rounds;
  Words steps;
  /// Spins that take no draws are given a stop for each reel.
  std::vector<Words> stops;

  /// A feature's spins may need these. Of a memory, a batch changes only the cell multipliers.
  PerLane<FeatureMemory*> memories;
  Plane expanding_symbols;
  /// The wild that has stuck in each cell, and what it carries, as in `Batch::carried`.
  std::vector<Plane> stuck;
  std::vector<Plane> stuck_carried;

  /// In a mode with a carried meter, one more than what each spin adds to it, or 0, unless the spin is handed over.
  Plane metered;

  /// Only these spins have records, which are in the same order. The others won nothing.
  LaneList recorded;
  std::size_t recorded_count = 0;
  PerLane<Credits> credits;
  Plane tumbles;
  Plane has_details;
  PerLane<SpinDetails> all_details;

  [[nodiscard]] const SpinDetails& details(std::size_t place) const {
    static constexpr SpinDetails none;
    return *(has_details[place] != 0 ? &all_details[place] : &none);
  }
  SpinDetails& add_details(std::size_t place) {
    if (std::exchange(has_details[place], 1) == 0) {
      all_details[place] = {};
    }
    return all_details[place];
  }
  [[nodiscard]] SpinResult result(std::size_t place) const {
    return {.credits = credits[place],
            .scatter_credits = details(place).scatter_credits,
            .tumbles = tumbles[place],
            .metered = details(place).metered};
  }
};

/// Adds up wins by what they are, each with the weight of its spin.
class WinSums {
 public:
  struct Sum {
    Uint128 weight = 0;
    /// They have every multiplier but that of the multiplier symbols.
    Uint128 credits = 0;
  };

  /// One for each spin of the batch, or null if all are 1.
  const std::uint64_t* weights = nullptr;

  explicit WinSums(const Mode& mode) : mode_(mode), counts_(mode.heights.cells().count() + 1) {}

  /// The win has no multiplier but its wilds'.
  void add(const Combination& won, Credits win, std::uint32_t tumbles, std::uint64_t weight) {
    std::vector<Sum>& of_kind = sums_[static_cast<std::size_t>(won.kind)];
    const std::size_t place = (won.rule * counts_) + won.count;
    if (place >= of_kind.size()) [[unlikely]] {
      of_kind.resize(place + 1);
    }
    const std::uint64_t factor = won.kind == Combination::Kind::scatter ? 1 : mode_.tumble.multiplier_after(tumbles);
    of_kind[place].weight += weight;
    of_kind[place].credits += Uint128{weight} * saturated_product(win, factor * spin_multiplier_);
  }

  /// Calls `take(combination, sum)` for each kind, rule and count that has any weight.
  template <class Take>
  void hand_in(Take take) const {
    for (std::size_t kind = 0; kind < sums_.size(); ++kind) {
      for (std::size_t place = 0; place < sums_[kind].size(); ++place) {
        if (const Sum& sum = sums_[kind][place]; sum.weight > 0) {
          take({.kind = static_cast<Combination::Kind>(kind), .rule = place / counts_, .count = place % counts_}, sum);
        }
      }
    }
  }

 private:
  const Mode& mode_;
  std::uint64_t spin_multiplier_ = mode_.multiplier.value.largest();
  std::size_t counts_;
  /// For each kind, by rule and then by count.
  std::array<std::vector<Sum>, static_cast<std::size_t>(Combination::Kind::nothing)> sums_;
};

/// The cells that have won on one of a spin's windows.
struct PaidCells {
  Cells cells;
  std::uint32_t tumbles = 0;
};

/// The present windows of the spins that are still in play, by lane. Those move down as others end.
struct Batch {
  BatchSpins spins;
  /// If this is set, every win is added to it.
  WinSums* wins = nullptr;

  std::size_t count = 0;
  std::uint32_t tumbles = 0;
  /// Each lane's place among the recorded spins, and its lane before the last move.
  LaneList place_of;
  LaneList moved_from;
  /// Until then, a lane is its spin.
  bool has_moved = false;

  /// For each track, where its first cell is. Short strips have stops, and others have places in `Strips::joined`.
  std::vector<Plane> stops;
  std::vector<Words> tops;
  /// There are none unless heights are drawn.
  std::vector<Plane> heights;
  /// For each track, how many of its cells the last tumble left empty.
  std::vector<Plane> gaps;
  /// What the mystery symbol turns into, and the feature's expanding symbol.
  Plane revealed;
  Plane expanding_symbols;
  std::vector<Plane> cells;
  /// The window as wins see it, which is `cells` or `covered`, and what its wilds carry.
  const Plane* paying = nullptr;
  const Plane* paying_values = nullptr;
  std::vector<Plane> covered;
  std::vector<Plane> covered_values;
  /// A plane for each cell if any carry multipliers, and then another if any carry cash. A wild has its multiplier, and
  /// other values count their places in the rules' list from 1. It is 0 until it has been drawn.
  std::vector<Plane> carried;
  /// These are by record, if there are cell multipliers. Those that are kept are in the spin's memory.
  std::vector<PaidCells> paid_cells;
  std::vector<MultiplierGrid> grids;

  /// What the payer's sieve found. A lane that is 0 in all of them has no such win.
  std::vector<Plane> may_win;
  /// It is not 0 where the spin is for the rules.
  Plane cued;
  /// These have a bit for each line that is for the rules. There are none unless some cue is of a line.
  std::vector<Plane> cued_lines;

  /// What the window pays but for its counted symbols. The cells that go are not 0 in `won`, until they have gone.
  Credits* credits = nullptr;
  std::vector<Plane> won;
  /// It is not 0 where the spin has a window yet to be judged.
  Plane goes_on;

  [[nodiscard]] std::uint16_t spin_of(std::size_t lane) const { return spins.recorded[place_of[lane]]; }
  [[nodiscard]] std::span<const Plane> cash() const { return std::span(carried).last(cells.size()); }

  /// A cell of the window as wins see it. The cell must be in view.
  [[nodiscard]] Tile tile(const Layout& layout, std::size_t reel, std::size_t row, std::size_t lane) const {
    const Mode& mode = layout.mode;
    const std::size_t top = reel * layout.rows;
    const Symbol symbol = paying[top + row][lane];
    if (!mode.wilds.is_wild(symbol)) {
      return {.symbol = symbol};
    }
    if (!layout.carried_wilds[symbol]) {
      return {.symbol = symbol, .value = mode.wilds.of(symbol).multipliers[reel].entries().front().value};
    }
    return {.symbol = symbol, .value = paying_values[top + row][lane]};
  }

  /// The sum of the multipliers of a symbol's ways across the first reels.
  [[nodiscard]] std::uint64_t multiplied_ways(const Layout& layout, Symbol symbol, std::size_t reels,
                                              std::size_t lane) const {
    WayCount ways(layout.mode, symbol);
    std::array<Tile, max_rows> column;
    for (std::size_t reel = 0; reel < reels; ++reel) {
      std::size_t rows = 0;
      for (; rows < layout.rows && paying[(reel * layout.rows) + rows][lane] != no_symbol; ++rows) {
        column[rows] = tile(layout, reel, rows, lane);
      }
      ways.extend(std::span(column).first(rows));
    }
    return ways.multiplied();
  }

  MultiplierGrid& grid_of(const Layout& layout, std::size_t lane) {
    return layout.mode.cell_multipliers.keeps ? spins.memories[spin_of(lane)]->cell_multipliers : grids[place_of[lane]];
  }

  /// Notes a win on these cells, and returns what their multipliers come to. A window's wins raise the multipliers only
  /// when a later window wins, which most do not.
  std::uint64_t win_on_cells(const Layout& layout, std::size_t lane, Cells winning) {
    const CellMultipliers& rules = layout.mode.cell_multipliers;
    PaidCells& paid = paid_cells[place_of[lane]];
    if (tumbles == 0 && !rules.keeps) {
      paid.cells |= winning;
      return 1;
    }
    MultiplierGrid& grid = grid_of(layout, lane);
    if (paid.tumbles != tumbles) {
      if (paid.tumbles == 0 && !rules.keeps) {
        std::construct_at(&grid);
      }
      grid.raise(std::exchange(paid, {.tumbles = tumbles}).cells, rules.steps);
    }
    paid.cells |= winning;
    return grid.factor(winning);
  }

  void hand_over(std::size_t lane) {
    cued[lane] = 1;
    SpinDetails& details = spins.add_details(place_of[lane]);
    details.is_handed_over = true;
    details.windows_paid = static_cast<std::uint8_t>(tumbles);
  }

  void list_win(std::size_t lane, const Combination& combination, Credits win) const {
    if (wins != nullptr && win > 0) [[unlikely]] {
      wins->add(combination, win, tumbles, wins->weights == nullptr ? 1 : wins->weights[spin_of(lane)]);
    }
  }

  /// Adds a win of a row of the paytable.
  void add_win(std::size_t lane, std::size_t rule, std::size_t symbols_counted, Credits win) const {
    credits[lane] = saturated_sum(credits[lane], win);
    if (wins != nullptr) [[unlikely]] {
      list_win(lane, {.kind = Combination::Kind::run, .rule = rule, .count = symbols_counted}, win);
    }
  }
};

}  // namespace longrun::slot::lanes
