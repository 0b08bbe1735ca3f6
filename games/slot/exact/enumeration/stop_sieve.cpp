#include "games/slot/exact/enumeration/stop_sieve.hpp"

#include <algorithm>

namespace longrun::slot {

StopSieve::StopSieve(const lanes::Layout& layout)
    : mode_(layout.mode),
      can_tell_(mode_.uses_only<Reels, Heights, Paytable, Mystery, Ways, PayAnywhere, Clusters, Lines, Scatters,
                                MultiplierSymbol, Wilds, SpinMultiplier, Tumble, Triggers>() &&
                !mode_.lines.both_directions) {
  for (const Scatter& scatter : mode_.scatters.list) {
    add_count(scatter.symbols, scatter.pays);
  }
  for (const Trigger& trigger : mode_.triggers.list) {
    add_count(trigger.symbols, trigger.awards);
  }
  if (mode_.lines.in_use() || mode_.ways.in_use()) {
    add_runs(layout);
    return;
  }
  for (const PayRow& row : mode_.pays.rows) {
    add_count(mode_.wilds.standing_for(row.symbol).set(row.symbol), row.by_count);
  }
}

bool StopSieve::loses_with(std::size_t reel, std::size_t stop) {
  runs_left_[reel + 1] = runs_.empty() ? SymbolSet() : runs_left_[reel] & runs_[reel][stop];
  bool loses = can_tell_ && runs_left_[reel + 1].none();
  for (Count& count : counts_) {
    count.so_far[reel + 1] = count.so_far[reel] + count.shown[reel][stop];
    loses = loses && count.so_far[reel + 1] + count.most_left[reel + 1] < count.least;
  }
  return loses;
}

std::vector<Symbol> StopSieve::column(std::size_t reel, std::size_t stop) const {
  std::vector<Symbol> symbols;
  for (std::size_t row = 0; row < mode_.heights.rows(reel); ++row) {
    const Symbol symbol = mode_.reels.sets.front()[reel].at(stop, row);
    symbols.push_back(symbol == mode_.mystery.symbol ? static_cast<Symbol>(mode_.mystery.reveals.largest()) : symbol);
  }
  return symbols;
}

void StopSieve::add_count(const SymbolSet& symbols, const ByCount& values) {
  Count count{.least = lanes::least_count(values), .shown = decltype(Count::shown)(mode_.reel_count())};
  if (count.least == values.size()) {
    return;
  }
  for (std::size_t reel = mode_.reel_count(); reel-- > 0;) {
    for (std::size_t stop = 0; stop < mode_.reels.sets.front()[reel].size(); ++stop) {
      count.shown[reel].push_back(static_cast<std::uint8_t>(
          std::ranges::count_if(column(reel, stop), [&](Symbol shown) { return symbols[shown]; })));
    }
    count.most_left[reel] = count.most_left[reel + 1] + std::ranges::max(count.shown[reel]);
  }
  counts_.push_back(std::move(count));
}

// A run on a line is also a run on ways.
void StopSieve::add_runs(const lanes::Layout& layout) {
  runs_left_.front().set();
  for (std::size_t reel = 0; reel < mode_.reel_count(); ++reel) {
    std::vector<SymbolSet>& by_stop = runs_.emplace_back(mode_.reels.sets.front()[reel].size());
    for (std::size_t stop = 0; stop < by_stop.size(); ++stop) {
      const std::vector<Symbol> shown = column(reel, stop);
      for (std::size_t rule = 0; rule < mode_.pays.rows.size(); ++rule) {
        by_stop[stop][rule] =
            reel >= lanes::least_count(mode_.pays.rows[rule].by_count) ||
            std::ranges::any_of(shown, [&](Symbol symbol) { return layout.counting_for(rule)[symbol]; });
      }
    }
  }
}

}  // namespace longrun::slot
