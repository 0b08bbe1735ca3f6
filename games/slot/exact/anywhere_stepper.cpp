#include <algorithm>
#include <vector>

#include "games/slot/exact/reel_stepper.hpp"

namespace longrun::slot {
namespace {

// An open symbol is its rule, its count, whether it has shown as itself, and the halves of its joined multiplier.
constexpr std::size_t anywhere_entry_size = 5;

class AnywhereStepper final : public ReelStepper {
 public:
  AnywhereStepper(const Mode& mode, const TileLetters& letters)
      : mode_(mode),
        tiles_(letters.tiles),
        multipliers_(multipliers_by_rule(mode, letters)),
        cells_after_(mode.reel_count()) {
    for (std::size_t reel = mode.reel_count() - 1; reel > 0; --reel) {
      cells_after_[reel - 1] = cells_after_[reel] + mode.heights.rows(reel);
    }
    for (const PayRow& row : mode.pays.rows) {
      least_counts_.push_back(static_cast<std::size_t>(
          std::ranges::find_if(row.by_count, [](Credits pay) { return pay > 0; }) - row.by_count.begin()));
    }
  }

  std::uint64_t start(OpenWins& open) const override {
    for (std::size_t rule = 0; rule < mode_.pays.rows.size(); ++rule) {
      open.append({static_cast<char32_t>(rule), 0, 0, 0, 0});
    }
    return 0;
  }

  std::uint64_t step(std::size_t reel, const OpenWins& open, std::span<const Letter> column,
                     OpenWins& next) const override {
    std::uint64_t banked = 0;
    next.clear();
    for (std::size_t at = 0; at < open.size(); at += anywhere_entry_size) {
      const char32_t rule = open[at];
      char32_t count = open[at + 1];
      char32_t has_natural = open[at + 2];
      std::uint64_t joined = open[at + 3] | (std::uint64_t{open[at + 4]} << 32U);
      for (const Letter letter : column) {
        count += multipliers_[rule][letter] > 0 ? 1U : 0U;
        has_natural |= tiles_[letter].symbol == mode_.pays.rows[rule].symbol ? 1U : 0U;
        joined = mode_.wilds.join(joined, multipliers_[rule][letter]);
      }
      if (cells_after_[reel] == 0) {
        banked += has_natural * mode_.pays.combination(rule, count, Wilds::factor(joined)).pay;
      } else if (count + cells_after_[reel] >= least_counts_[rule]) {
        next.append({rule, count, has_natural, static_cast<char32_t>(joined), static_cast<char32_t>(joined >> 32U)});
      }
    }
    return banked;
  }

 private:
  const Mode& mode_;
  std::vector<Tile> tiles_;
  std::vector<std::vector<std::uint32_t>> multipliers_;
  std::vector<std::size_t> cells_after_;
  std::vector<std::size_t> least_counts_;
};

}  // namespace

std::unique_ptr<ReelStepper> make_anywhere_stepper(const Mode& mode, const TileLetters& letters) {
  return std::make_unique<AnywhereStepper>(mode, letters);
}

}  // namespace longrun::slot
