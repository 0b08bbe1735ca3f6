#include <algorithm>

#include "games/slot/exact/reel_stepper.hpp"
#include "games/slot/rules/ways.hpp"

namespace longrun::slot {
namespace {

// An open symbol is its rule and the halves of its two counts of ways.
constexpr std::size_t open_symbol_size = 5;

void append_open_symbol(OpenWins& open, std::size_t rule, const WayCount& count) {
  open.append({static_cast<char32_t>(rule), static_cast<char32_t>(count.natural), static_cast<char32_t>(count.all),
               static_cast<char32_t>(count.all >> 32U), static_cast<char32_t>(count.natural >> 32U)});
}

class WaysStepper final : public ReelStepper {
 public:
  explicit WaysStepper(const Mode& mode) : mode_(mode) {}

  std::uint64_t start(OpenWins& open) const override {
    for (std::size_t rule = 0; rule < mode_.pays.size(); ++rule) {
      // A symbol that never pays has no limit on its ways, which might overflow.
      if (std::ranges::max(mode_.pays[rule].by_length) > 0) {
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
      const RunPay& run = mode_.pays[open[at]];
      WayCount count{.all = open[at + 2] | (std::uint64_t{open[at + 3]} << 32U),
                     .natural = open[at + 1] | (std::uint64_t{open[at + 4]} << 32U)};
      const ColumnCount shown = count_in_column(mode_, run.symbol, column);
      if (!shown.any()) {
        banked += run.by_length[reel] * count.multiplied(mode_);
        continue;
      }
      count.extend(mode_, shown);
      if (reel + 1 == mode_.reels.size()) {
        banked += run.by_length[reel + 1] * count.multiplied(mode_);
      } else {
        append_open_symbol(next, open[at], count);
      }
    }
    return banked;
  }

 private:
  const Mode& mode_;
};

}  // namespace

std::unique_ptr<ReelStepper> make_ways_stepper(const Mode& mode) { return std::make_unique<WaysStepper>(mode); }

}  // namespace longrun::slot
