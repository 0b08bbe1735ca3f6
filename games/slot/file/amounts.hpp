#pragma once

#include <cstddef>
#include <cstdint>

#include "games/file/file_value.hpp"
#include "games/slot/model/credits.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// Reads a file's amounts as whole numbers of a part of a credit. The part that suits a file is known only once all its
/// amounts are seen, so a file with decimals is read twice: the first reading finds `scale_needed`.
class Amounts {
 public:
  /// A credit is `scale` of the machine's units.
  explicit Amounts(std::uint64_t scale) : scale_(scale), scale_needed_(scale) {}

  /// Reads `bet`, or takes that many credits if the file gives none.
  Credits read_bet(const FileValue* bet, std::size_t default_credits);
  /// These two read a pay, written in credits or in bets.
  Credits credits(const FileValue& value);
  Credits bets(const FileValue& value);
  /// The same for an amount that `source` gives in another way, as in its key.
  Credits bets(const Fraction& amount, const FileValue& source);
  /// Reads a cost or a cap, which is in bets and above 0.
  Credits stake(const FileValue& value);
  /// Makes the unit fine enough for a bet to be a whole number of this many parts.
  void allow_parts_of_bet(std::uint64_t parts);

  /// The plain bet. It is rounded down until the scale is right.
  [[nodiscard]] Credits bet() const { return Integer(bet_ * scale_).get_ui(); }
  [[nodiscard]] std::uint64_t scale_needed() const { return scale_needed_; }

 private:
  Credits in_units(const Fraction& credits, Credits limit, const FileValue& source);

  std::uint64_t scale_;
  std::uint64_t scale_needed_;
  Fraction bet_;
};

}  // namespace longrun::slot
