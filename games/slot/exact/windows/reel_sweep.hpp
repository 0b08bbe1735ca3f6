#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "games/slot/exact/common/solve_options.hpp"
#include "games/slot/play/tile_automaton.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// The wins that are still open after some reels. Windows that leave the same open wins have the same future.
using OpenWins = std::u32string;

/// One way of paying, read a reel at a time. Credits are banked as soon as they are certain, so that more windows
/// merge. No window may be able to win more than `max_spin_win`.
class ReelStepper {
 public:
  virtual ~ReelStepper() = default;

  /// Sets what is open before the first reel, and returns the credits that are already certain.
  virtual std::uint64_t start(OpenWins& open) const = 0;

  /// Sets what is open after this column, which is nothing at the last reel, and returns the credits that it banks.
  virtual std::uint64_t step(std::size_t reel, const OpenWins& open, std::span<const Letter> column,
                             OpenWins& next) const = 0;
};

/// `next` is that of a line's automaton, and `pays` has what each of its endings pays.
std::unique_ptr<ReelStepper> make_line_stepper(const Mode& mode, const TileLetters& letters,
                                               const std::vector<std::vector<std::uint32_t>>& next,
                                               std::span<const Credits> pays);

// The mode must outlive these.

/// Unless it `counts_ways`, a run pays as if it had one way, which still tells a win from a loss.
std::unique_ptr<ReelStepper> make_ways_stepper(const Mode& mode, const TileLetters& letters, bool counts_ways = true);
std::unique_ptr<ReelStepper> make_anywhere_stepper(const Mode& mode, const TileLetters& letters);

/// A stepper whose windows count toward a sum once, or minus once.
struct SignedStepper {
  std::unique_ptr<ReelStepper> stepper;
  int sign = 1;
};

/// The windows in which these bank nothing add up to those in which no symbol pays anywhere, with far fewer states
/// than one stepper needs. There are none if the mode does not allow that.
std::vector<SignedStepper> make_anywhere_loss_steppers(const Mode& mode, const TileLetters& letters);

/// For each row of the paytable and each letter: 1 for the symbol, the multiplier of a wild that stands for it, or 0.
std::vector<std::vector<std::uint32_t>> multipliers_by_rule(const Mode& mode, const TileLetters& letters);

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
