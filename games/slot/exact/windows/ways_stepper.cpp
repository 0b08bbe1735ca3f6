#include <algorithm>
#include <vector>

#include "games/slot/exact/windows/reel_sweep.hpp"

namespace longrun::slot {
namespace {

// An open symbol has an entry for each joined multiplier: its rule, that multiplier, and the halves of its ways.
constexpr std::size_t way_entry_size = 4;

struct JoinedWays {
  std::uint32_t joined = 0;
  std::uint64_t ways = 0;
};

class WaysStepper final : public ReelStepper {
 public:
  WaysStepper(const Mode& mode, const TileLetters& letters, bool counts_ways)
      : mode_(mode),
        tiles_(letters.tiles),
        multipliers_(multipliers_by_rule(mode, letters)),
        counts_ways_(counts_ways) {}

  std::uint64_t start(OpenWins& open) const override {
    for (std::size_t rule = 0; rule < mode_.pays.rows.size(); ++rule) {
      open.append({static_cast<char32_t>(rule), 0, 1, 0});
    }
    return 0;
  }

  std::uint64_t step(std::size_t reel, const OpenWins& open, std::span<const Letter> column,
                     OpenWins& next) const override {
    std::uint64_t banked = 0;
    next.clear();
    for (std::size_t at = 0; at < open.size();) {
      const char32_t rule = open[at];
      std::uint64_t before = 0;
      longer_.clear();
      for (; at < open.size() && open[at] == rule; at += way_entry_size) {
        const JoinedWays so_far{.joined = open[at + 1], .ways = open[at + 2] | (std::uint64_t{open[at + 3]} << 32U)};
        before += so_far.ways * Wilds::factor(so_far.joined);
        for (const Letter letter : column) {
          if (const std::uint32_t times = mode_.splits.times(tiles_[letter].symbol, mode_.pays.rows[rule].symbol)) {
            extend({.joined = so_far.joined, .ways = so_far.ways * (counts_ways_ ? times : 1)}, 1);
          } else {
            extend(so_far, multipliers_[rule][letter]);
          }
        }
      }
      const ByCount& pays = mode_.pays.rows[rule].by_count;
      banked += longer_.empty() ? pays[reel] * before : 0;
      for (const auto& [joined, ways] : longer_) {
        if (reel + 1 == mode_.reel_count()) {
          banked += pays[reel + 1] * ways * Wilds::factor(joined);
        } else {
          next.append({rule, joined, static_cast<char32_t>(ways), static_cast<char32_t>(ways >> 32U)});
        }
      }
    }
    return banked;
  }

 private:
  // A multiplier that compounds is worth as many ways, and counting it so merges more windows.
  void extend(JoinedWays way, std::uint32_t multiplier) const {
    if (multiplier == 0) {
      return;
    }
    if (mode_.wilds.combine == Wilds::Combine::product) {
      way.ways *= multiplier;
    } else {
      way.joined = static_cast<std::uint32_t>(mode_.wilds.join(way.joined, multiplier));
    }
    const auto place = std::ranges::lower_bound(longer_, way.joined, {}, &JoinedWays::joined);
    if (place == longer_.end() || place->joined != way.joined) {
      longer_.insert(place, way);
    } else if (counts_ways_) {
      place->ways += way.ways;
    }
  }

  const Mode& mode_;
  std::vector<Tile> tiles_;
  std::vector<std::vector<std::uint32_t>> multipliers_;
  bool counts_ways_;
  mutable std::vector<JoinedWays> longer_;
};

}  // namespace

std::vector<std::vector<std::uint32_t>> multipliers_by_rule(const Mode& mode, const TileLetters& letters) {
  std::vector<std::vector<std::uint32_t>> by_rule;
  for (const PayRow& row : mode.pays.rows) {
    std::vector<std::uint32_t>& by_letter = by_rule.emplace_back();
    for (const auto& [symbol, value] : letters.tiles) {
      by_letter.push_back(mode.wilds.stands_in(symbol, row.symbol) ? value : std::uint32_t{symbol == row.symbol});
    }
  }
  return by_rule;
}

std::unique_ptr<ReelStepper> make_ways_stepper(const Mode& mode, const TileLetters& letters, bool counts_ways) {
  return std::make_unique<WaysStepper>(mode, letters, counts_ways);
}

}  // namespace longrun::slot
