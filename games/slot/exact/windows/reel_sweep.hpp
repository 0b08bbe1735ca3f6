#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "games/slot/exact/common/solve_options.hpp"
#include "games/slot/exact/windows/reel_stepper.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// A reel as a sweep reads it. Beside its wins, a window has counts, such as that of its scatters. Their states are
/// numbered, and start at 0.
struct SweptReel {
  struct Column {
    std::vector<Letter> letters;
    /// Columns of one class add the same to the counts.
    std::uint32_t count_class = 0;
    std::uint64_t weight = 0;
  };

  /// Their weights add up to less than 2^64.
  std::vector<Column> columns;
  std::size_t class_count = 0;
  /// The next state of the counts, at `state * class_count + count_class`.
  std::vector<std::uint32_t> next_counts;
};

/// The windows that win one amount and end with one state of the counts.
struct SweptWindows {
  Credits credits = 0;
  std::uint32_t counts = 0;
  Integer weight;
};

/// Goes reel by reel, merging the windows so far that leave the same wins open. Windows that win more than `most` are
/// left out. Nothing if that would take more than the budget or about 400 MB.
std::optional<std::vector<SweptWindows>> sweep_reels(const std::vector<SweptReel>& reels, const ReelStepper& stepper,
                                                     WorkBudget& budget, Credits most = max_round_win);

}  // namespace longrun::slot
