#include <algorithm>

#include "games/slot/exact/reel_stepper.hpp"
#include "games/slot/exact/way_totals.hpp"

namespace longrun::slot {
namespace {

// An open symbol is its rule and the halves of its two counts of ways.
constexpr std::size_t open_symbol_size = 5;

void append_open_symbol(OpenWins& open, std::size_t rule, const WayTotals& count) {
  open.append({static_cast<char32_t>(rule), static_cast<char32_t>(count.natural), static_cast<char32_t>(count.all),
               static_cast<char32_t>(count.all >> 32U), static_cast<char32_t>(count.natural >> 32U)});
}

class WaysStepper final : public ReelStepper {
 public:
  explicit WaysStepper(const ClassicMode& mode)
      : mode_(mode),
        once_(mode.compounds() ? 1 : mode.wild_factor(1)),
        each_(mode.compounds() ? mode.wild_factor(1) : 1) {}

  std::uint64_t start(OpenWins& open) const override {
    for (std::size_t rule = 0; rule < mode_.pays().size(); ++rule) {
      // A symbol that never pays has no limit on its ways, which might overflow.
      if (std::ranges::max(mode_.pays()[rule].by_count) > 0) {
        append_open_symbol(open, rule, {});
      }
    }
    return 0;
  }

  std::uint64_t step(std::size_t reel, const OpenWins& open, std::span<const Symbol> column,
                     OpenWins& next) const override {
    std::uint64_t banked = 0;
    next.clear();
    for (std::size_t at = 0; at < open.size(); at += open_symbol_size) {
      const PayRow& run = mode_.pays()[open[at]];
      WayTotals count{.all = open[at + 2] | (std::uint64_t{open[at + 3]} << 32U),
                      .natural = open[at + 1] | (std::uint64_t{open[at + 4]} << 32U)};
      const ColumnCount shown = count_in_column(mode_, run.symbol, column);
      if (!shown.any()) {
        banked += run.by_count[reel] * count.multiplied(once_);
        continue;
      }
      count.extend(shown, once_, each_);
      if (reel + 1 == mode_.strips().size()) {
        banked += run.by_count[reel + 1] * count.multiplied(once_);
      } else {
        append_open_symbol(next, open[at], count);
      }
    }
    return banked;
  }

 private:
  ClassicMode mode_;
  std::uint64_t once_;
  std::uint64_t each_;
};

}  // namespace

std::unique_ptr<ReelStepper> make_ways_stepper(const ClassicMode& mode) { return std::make_unique<WaysStepper>(mode); }

}  // namespace longrun::slot
