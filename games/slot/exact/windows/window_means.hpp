#pragma once

// A mean is a sum over lines, ways and symbols, each of which can be worked out alone, however large the cycle is.

#include <map>
#include <optional>
#include <span>

#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/exact/windows/landings.hpp"
#include "games/slot/machine/machine.hpp"
#include "games/slot/play/tile_automaton.hpp"

namespace longrun::slot {

/// The wins of one window, without the spin's multipliers.
struct WindowWins {
  WinsByPay wins;
  /// The mean number of wins at each multiplier from wilds, where each way is one. It is empty unless it was asked for
  /// and there is just one landing.
  Chances<Combination> hits;
  /// An upper bound on the mean square of their sum.
  double mean_square_bound = 0;
};

/// Finds the mean wins of a mode's windows. The mode must outlive it.
class WindowMeans {
 public:
  /// The mode has no clusters, and at most one expanding symbol to draw.
  WindowMeans(const Mode& mode, std::size_t symbol_count, bool counts_hits = false);

  /// Nothing if a line can win in too many ways, a win can reach the limit on credits, or the budget is spent.
  [[nodiscard]] std::optional<WindowWins> wins(std::span<const Landing> landings, WorkBudget& budget) const;

 private:
  [[nodiscard]] Chances<Combination> on_lines(const ReelChances& reels, WorkBudget& budget) const;

  const Mode& mode_;
  TileLetters letters_;
  bool counts_hits_;
  std::optional<TileAutomaton> from_left_;
  std::optional<TileAutomaton> from_right_;
};

/// How often a window wins each award, on average. It means nothing once the budget is spent.
std::map<AwardSize, Fraction> mean_awards(const Machine& machine, const Mode& mode, std::span<const Landing> landings,
                                          WorkBudget& budget);

/// The same as `WindowMeans` gives for the scatters and the collectors, which need no way of paying.
WinsByPay scatter_wins(const Mode& mode, std::span<const Landing> landings, WorkBudget& budget);

}  // namespace longrun::slot
