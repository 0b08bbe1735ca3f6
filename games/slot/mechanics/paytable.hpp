#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

struct PayRow {
  Symbol symbol = 0;
  ByCount by_count;
  /// The least count that pays.
  std::size_t least = 0;
  /// Whether no count pays less than a smaller one.
  bool never_falls = false;

  [[nodiscard]] Credits largest() const { return std::ranges::max(by_count); }
  bool operator==(const PayRow&) const = default;
};

/// What each symbol pays, by the length of its run or by its count. It is the way of paying that finds the wins.
struct Paytable : Mechanic {
  /// They keep the order of the file. Rows that pay nothing are left out.
  std::vector<PayRow> rows;
  /// One more than the place of each symbol's row, or 0 if it has none.
  std::array<std::uint8_t, max_symbols> row_numbers{};
  /// The symbols that pay for a run of one, for a run of two, and at all.
  std::array<FoldedSet, 3> paid_by_length{};

  [[nodiscard]] std::optional<std::size_t> rule_of(Symbol symbol) const {
    return row_numbers[symbol] == 0 ? std::nullopt : std::optional<std::size_t>(row_numbers[symbol] - 1);
  }

  /// Numbers the symbols of the rows.
  static void add_symbols(const ModeKeys& keys);

  /// The row `rule` at this count, with a multiplier from wilds. It is nothing if that does not pay.
  [[nodiscard]] Combination combination(std::size_t rule, std::size_t count, std::uint64_t multiplier) const {
    const Credits pay = rows[rule].by_count[count];
    return pay == 0 ? Combination()
                    : Combination{.kind = Combination::Kind::run,
                                  .rule = rule,
                                  .count = count,
                                  .multiplier = multiplier,
                                  .pay = saturated_product(pay, multiplier)};
  }

  static constexpr std::array key_names{"pays"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return !rows.empty(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;

  bool operator==(const Paytable&) const = default;
};

}  // namespace longrun::slot
