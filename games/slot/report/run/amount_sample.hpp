#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>

#include "analysis/stats/measures.hpp"
#include "games/slot/play/tally_layout.hpp"

namespace longrun::slot {

/// What a tally holds of one amount.
class AmountTotals {
 public:
  AmountTotals(const TalliedAmount& amount, const Tally& tally);

  /// Takes some rounds' values out, and puts others in their place.
  [[nodiscard]] AmountTotals replacing(const AmountTotals& old_values, const AmountTotals& new_values) const;

  /// No value was above this.
  [[nodiscard]] double largest() const { return sizes_.empty() ? 0 : sizes_.rbegin()->first; }
  [[nodiscard]] double positive_values() const;
  [[nodiscard]] double positive_mean() const { return sum_.get_d() / std::max(1.0, positive_values()); }

  /// Gives a value for each of `rounds` rounds, which is 0 where none was tallied. The ceiling is in the tally's own
  /// unit.
  [[nodiscard]] Sample sample(std::uint64_t rounds, const Fraction& unit, Ceiling ceiling) const;

  /// Gives a value for each play of a feature. A round's plays need not be independent, so the spread is that of the
  /// rounds' totals about what their plays would give on average. `cross_sum` is the sum of plays times this amount.
  [[nodiscard]] Sample sample_by_play(const AmountTotals& plays, const WideSum& cross_sum, const Fraction& unit,
                                      Ceiling ceiling) const;

 private:
  Integer sum_;
  Integer square_sum_;
  // The counts of the values above 0, by the top of their bin.
  std::map<double, std::int64_t> sizes_;
};

/// What the rules say of the size of a value that a run has not seen.
struct UnseenSize {
  /// The largest that they name.
  double named = 0;
  /// On average, one more wild multiplies a win by this much.
  double wild_factor = 0;
  /// One multiplier symbol can multiply all that a spin wins by this much.
  double symbol_factor = 0;

  /// The least ceiling to assume, given the largest and the mean of the values above 0 that were seen.
  [[nodiscard]] double least_ceiling(double largest, double mean) const {
    return std::max({named, wild_factor * largest, symbol_factor * mean});
  }
  UnseenSize operator|(UnseenSize other) const {
    return {.named = std::max(named, other.named),
            .wild_factor = std::max(wild_factor, other.wild_factor),
            .symbol_factor = std::max(symbol_factor, other.symbol_factor)};
  }
};

/// The ceiling that the rules give, or an assumed one if that is lower.
Ceiling ceiling_of(const AmountTotals& totals, double bound, UnseenSize unseen);

/// It names the largest single pay of a spin, with the spin's multiplier, one wild's and one multiplier symbol's.
UnseenSize unseen_win(const Mode& mode);
/// The same for a feature of spins. For any other feature it names the largest prize.
UnseenSize unseen_win(const Feature& feature);

/// The machine's cap, unless it is so high that an interval which allowed for it would say nothing.
std::optional<double> useful_cap(const Machine& machine);

}  // namespace longrun::slot
