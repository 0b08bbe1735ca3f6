#include <algorithm>
#include <iterator>
#include <numeric>
#include <vector>

#include "games/slot/exact/windows/reel_sweep.hpp"

namespace longrun::slot {
namespace {

// An open symbol is its rule, its count, whether it has shown as itself, and the halves of its joined multiplier.
constexpr std::size_t anywhere_entry_size = 5;

std::vector<std::size_t> cells_after_each_reel(const Mode& mode) {
  std::vector<std::size_t> cells(mode.reel_count());
  for (std::size_t reel = mode.reel_count() - 1; reel > 0; --reel) {
    cells[reel - 1] = cells[reel] + mode.heights.rows(reel);
  }
  return cells;
}

class AnywhereStepper final : public ReelStepper {
 public:
  AnywhereStepper(const Mode& mode, const TileLetters& letters)
      : mode_(mode),
        tiles_(letters.tiles),
        multipliers_(multipliers_by_rule(mode, letters)),
        cells_after_(cells_after_each_reel(mode)) {}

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
      } else if (count + cells_after_[reel] >= mode_.pays.rows[rule].least) {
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
};

// Banks a credit unless each of some symbols reaches its count. What is open is how many of each are still needed.
class AllWinStepper final : public ReelStepper {
 public:
  AllWinStepper(const Mode& mode, const TileLetters& letters, const std::vector<std::size_t>& rules)
      : tiles_(letters.tiles), cells_after_(cells_after_each_reel(mode)) {
    for (const std::size_t rule : rules) {
      symbols_.push_back(mode.pays.rows[rule].symbol);
      needed_ += static_cast<char32_t>(mode.pays.rows[rule].least);
    }
  }

  std::uint64_t start(OpenWins& open) const override {
    open = needed_;
    return 0;
  }

  std::uint64_t step(std::size_t reel, const OpenWins& open, std::span<const Letter> column,
                     OpenWins& next) const override {
    next = open;
    for (const Letter letter : column) {
      for (std::size_t place = 0; place < symbols_.size(); ++place) {
        next[place] -= next[place] > 0 && tiles_[letter].symbol == symbols_[place] ? 1U : 0U;
      }
    }
    return std::accumulate(next.begin(), next.end(), std::size_t{0}) > cells_after_[reel] ? 1 : 0;
  }

 private:
  std::vector<Tile> tiles_;
  std::vector<std::size_t> cells_after_;
  std::vector<Symbol> symbols_;
  OpenWins needed_;
};

}  // namespace

// This is inclusion and exclusion. Without wilds, a window has room for only a few symbols to win at once.
std::vector<SignedStepper> make_anywhere_loss_steppers(const Mode& mode, const TileLetters& letters) {
  constexpr std::size_t max_sets = 1000;
  struct RuleSet {
    std::vector<std::size_t> rules;
    std::size_t cells = 0;
  };
  if (!mode.anywhere.in_use() || mode.wilds.in_use()) {
    return {};
  }
  std::vector<RuleSet> sets(1);
  for (std::size_t rule = 0; rule < mode.pays.rows.size(); ++rule) {
    const PayRow& row = mode.pays.rows[rule];
    for (std::size_t place = sets.size(); place-- > 0;) {
      if (sets[place].cells + row.least <= mode.heights.cells().count()) {
        RuleSet larger = sets[place];
        larger.cells += row.least;
        larger.rules.push_back(rule);
        sets.push_back(std::move(larger));
      }
    }
    if (sets.size() > max_sets || std::ranges::count(std::span(row.by_count).subspan(row.least), Credits{0}) > 0) {
      return {};
    }
  }
  std::vector<SignedStepper> steppers;
  std::ranges::transform(sets, std::back_inserter(steppers), [&](const RuleSet& set) {
    return SignedStepper{.stepper = std::make_unique<AllWinStepper>(mode, letters, set.rules),
                         .sign = set.rules.size() % 2 == 0 ? 1 : -1};
  });
  return steppers;
}

std::unique_ptr<ReelStepper> make_anywhere_stepper(const Mode& mode, const TileLetters& letters) {
  return std::make_unique<AnywhereStepper>(mode, letters);
}

}  // namespace longrun::slot
