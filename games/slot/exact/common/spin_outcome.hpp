#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "games/slot/model/spin.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// All that matters of an award: a hold needs the number of its cells, and not their places.
struct AwardSize {
  std::size_t feature = 0;
  std::uint32_t count = 0;
  std::size_t cells = 0;
  /// Those of them on each reel, and those with cash.
  std::array<std::uint8_t, max_reels> by_reel{};
  std::size_t cash_cells = 0;
  /// The place in `Machine::modes` of a spin whose cash is drawn as theirs was.
  std::size_t cash_table = 0;

  static AwardSize of(const Award& award) {
    AwardSize size{
        .feature = award.feature, .count = award.count, .cells = award.cells.count(), .cash_cells = award.cash.size()};
    for (const std::size_t cell : award.cells) {
      ++size.by_reel[reel_of(cell)];
    }
    return size;
  }
  auto operator<=>(const AwardSize&) const = default;
};

/// The collectors on a spin's last window, and the cash symbols. Both are 0 if either is.
struct Collection {
  std::size_t collectors = 0;
  std::size_t cash_cells = 0;

  static Collection of(std::size_t collecting, std::size_t with_cash) {
    return collecting > 0 && with_cash > 0 ? Collection{.collectors = collecting, .cash_cells = with_cash}
                                           : Collection();
  }
  auto operator<=>(const Collection&) const = default;
};

/// What a spin comes to when its own multiplier is 1, and so is the value of each multiplier symbol. Its result
/// leaves out what its collectors win.
struct SpinOutcome {
  SpinResult result;
  /// Those on the last window, or 0 if the spin has no win for them to multiply.
  std::uint32_t multiplier_symbols = 0;
  Collection collection;
  std::vector<AwardSize> awards;

  auto operator<=>(const SpinOutcome&) const = default;
};

/// A spin's whole win, and its awards in rising order.
struct SpinWin {
  Credits credits = 0;
  std::vector<AwardSize> awards;

  auto operator<=>(const SpinWin&) const = default;
};

/// A row of a paytable at one count, whatever the multipliers on it.
struct PayKey {
  Combination::Kind kind = Combination::Kind::run;
  std::size_t rule = 0;
  std::size_t count = 0;
  /// It is a `CombinationKey::level`, and is 0 in the figures of a single spin.
  std::size_t level = 0;

  static PayKey of(const Combination& won) { return {.kind = won.kind, .rule = won.rule, .count = won.count}; }
  auto operator<=>(const PayKey&) const = default;
};

/// The mean number of some wins in a spin, and the mean of their `Win::credits`.
struct WinMeans {
  Fraction count;
  Fraction credits;
};

using WinsByPay = std::map<PayKey, WinMeans>;

/// Adds `share` times the others.
inline void mix_wins(WinsByPay& wins, const WinsByPay& others, const Fraction& share) {
  for (const auto& [key, means] : others) {
    wins[key].count += share * means.count;
    wins[key].credits += share * means.credits;
  }
}

struct CombinationFigures {
  /// The mean number of such wins, each as `SpinObserver::on_win` is shown it.
  Exact wins;
  /// The mean of their `Win::credits`.
  Exact credits;
};

/// How often each amount is won as a prize, where that is known. Jackpots are left out, as are a script's lesser
/// prizes.
using PrizeWins = std::map<Credits, std::optional<Exact>>;

}  // namespace longrun::slot
