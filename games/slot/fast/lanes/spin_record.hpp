#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot::lanes {

/// What a batch found of one spin. It does not depend on the multipliers that a feature keeps, so that all of a
/// feature's spins can be played side by side.
struct SpinRecord {
  /// Neither has the spin's own multiplier. If tumble multipliers are kept, the first is 0 and the log has the wins.
  Credits symbol_credits = 0;
  Credits scatter_credits = 0;
  std::uint32_t multiplier = 1;
  /// Of the multiplier symbols on the last window. It may be left 0 if they have no win to multiply.
  std::uint32_t multiplier_sum = 0;
  /// Places in the log, or 0 for none.
  std::uint32_t last_award = 0;
  std::uint32_t last_win = 0;
  std::uint32_t tumbles = 0;
  /// It tumbles for longer than a batch follows, and is left to the readable rules.
  bool is_unfinished = false;
};

/// The parts of spins' records that have no set length. Each entry names the same spin's previous one.
struct SpinLog {
  struct LoggedAward {
    Award award;
    std::uint32_t previous = 0;
  };
  struct WindowWin {
    Credits credits = 0;
    std::uint32_t tumbles = 0;
    std::uint32_t previous = 0;
  };

  std::vector<LoggedAward> awards{1};
  std::vector<WindowWin> wins{1};

  void add(SpinRecord& record, std::size_t feature, std::uint32_t count, Cells cells) {
    // It is filled in place, since g++ would build it on the stack and then wait to copy it.
    LoggedAward& logged = awards.emplace_back();
    logged.award.feature = feature;
    logged.award.count = count;
    logged.award.cells = cells;
    logged.previous = record.last_award;
    record.last_award = static_cast<std::uint32_t>(awards.size() - 1);
  }

  void add(SpinRecord& record, Credits credits, std::uint32_t tumbles) {
    wins.push_back({.credits = credits, .tumbles = tumbles, .previous = record.last_win});
    record.last_win = static_cast<std::uint32_t>(wins.size() - 1);
  }

  void clear() {
    awards.resize(1);
    wins.resize(1);
  }

  /// Adds the spin's awards to the list, in the order in which they were won.
  void hand_over(const SpinRecord& record, Awards& list) const;

  /// What a feature's spin comes to. It moves on the tumbles and the total that the feature keeps.
  SpinResult result_of(const SpinRecord& record, const Mode& mode, std::uint64_t& tumbles,
                       std::uint64_t& multiplier_total) const;
};

/// What a spin comes to if nothing is kept.
inline SpinResult result_of(const SpinRecord& record) {
  const std::uint64_t factor = std::uint64_t{record.multiplier} * std::max<std::uint32_t>(record.multiplier_sum, 1);
  Credits scatters = record.scatter_credits * record.multiplier;
  Credits credits = (record.symbol_credits * factor) + scatters;
  // Most wins are too small to saturate.
  if (((record.symbol_credits | record.scatter_credits | factor) >> 29U) != 0) [[unlikely]] {
    scatters = saturated_product(record.scatter_credits, record.multiplier);
    credits = saturated_sum(saturated_product(record.symbol_credits, factor), scatters);
  }
  return {.credits = credits, .scatter_credits = scatters, .tumbles = record.tumbles};
}

}  // namespace longrun::slot::lanes
