#include "games/slot/exact/windows/window_counter.hpp"

#include <algorithm>

#include "games/slot/exact/windows/award_sizes.hpp"

namespace longrun::slot {
namespace {

std::size_t last_count_that_matters(const ByCount& values) {
  std::size_t count = values.size() - 1;
  while (count > 0 && values[count] == values[count - 1]) {
    --count;
  }
  return count;
}

}  // namespace

// The scatters come first, then the expanding symbol and the multiplier symbol, which count nothing if they are absent.
WindowCounter::WindowCounter(const Machine& machine, const Mode& mode)
    : machine_(machine), mode_(mode), cash_table_(cash_table_of(machine, mode)) {
  for (const Scatter& scatter : mode.scatters.list) {
    counts_.push_back({.symbols = scatter.symbols, .most = last_count_that_matters(scatter.pays)});
  }
  counts_.push_back({.most_on_reel = 1, .sees_covered = true});
  if (mode.expanding_symbol.choice) {
    counts_.back().symbols.set(mode.expanding_symbol.choice->largest());
  }
  counts_.emplace_back();
  if (mode.multiplier_symbol.symbol) {
    counts_.back().symbols.set(*mode.multiplier_symbol.symbol);
  }
  for (const Trigger& trigger : mode.triggers.list) {
    add_trigger(trigger);
  }
  collectors_ = add_count({.symbols = mode.cash.collectors});
  cash_cells_ = add_count({.symbols = collectors_ ? mode.cash.symbols : SymbolSet()});
  metered_ = add_count({.symbols = mode.meter.symbols});
}

WindowCounter::Place WindowCounter::add_count(const Count& count) {
  if (count.symbols.none()) {
    return std::nullopt;
  }
  counts_.push_back(count);
  return counts_.size() - 1;
}

void WindowCounter::add_trigger(const Trigger& trigger) {
  if (trigger.count == Trigger::Count::lines) {
    for (const Line& line : mode_.lines.paths) {
      awards_.push_back({.count = counts_.size()});
      counts_.push_back({.symbols = trigger.symbols, .trigger = &trigger, .line = &line});
    }
    return;
  }
  AwardPlaces& places = awards_.emplace_back(AwardPlaces{.count = counts_.size()});
  counts_.push_back({.symbols = trigger.symbols,
                     .trigger = &trigger,
                     .most_on_reel = trigger.count == Trigger::Count::reels ? 1 : max_rows,
                     .most = last_count_that_matters(trigger.awards)});
  if (const Hold* hold = machine_.features[trigger.feature].hold()) {
    places.cells = add_count({.symbols = trigger.symbols, .trigger = &trigger});
    places.cash_cells = add_count({.symbols = trigger.symbols & mode_.cash.symbols, .trigger = &trigger});
    for (std::size_t reel = 0; hold->differs_by_reel() && reel < mode_.reel_count(); ++reel) {
      places.by_reel[reel] = add_count({.symbols = trigger.symbols, .trigger = &trigger, .reel = reel});
    }
  }
}

WindowCounter::Counts WindowCounter::start() const {
  Counts counts(counts_.size(), 0);
  return counts;
}

WindowCounter::Counts WindowCounter::added_by(std::size_t reel, const ReelFace& face) const {
  const std::optional<ReelFace> covered = covered_face(mode_, face);
  Counts added;
  for (const Count& count : counts_) {
    std::size_t shown = count_showing(count.sees_covered && covered ? *covered : face, count.symbols);
    if (count.reel.value_or(reel) != reel ||
        (count.trigger != nullptr && !std::ranges::binary_search(count.trigger->reels, reel))) {
      shown = 0;
    } else if (count.line != nullptr) {
      shown = count.symbols[face[(*count.line)[reel]]] ? 1 : 0;
    }
    added.push_back(static_cast<char32_t>(std::min({shown, count.most_on_reel, count.most})));
  }
  return added;
}

WindowCounter::Counts WindowCounter::after(Counts counts, std::size_t reel, const Counts& added) const {
  for (std::size_t place = 0; place < counts.size(); ++place) {
    const Count& count = counts_[place];
    char32_t& so_far = counts[place];
    if (count.line == nullptr) {
      so_far = std::min<char32_t>(so_far + added[place], static_cast<char32_t>(count.most));
    } else if (const std::vector<std::size_t>& reels = count.trigger->reels;
               so_far < reels.size() && reels[so_far] == reel) {
      // A run that ends with no award is as good as none.
      so_far = added[place] == 0 && count.trigger->awards[so_far] == 0 ? 0 : so_far + added[place];
    }
  }
  return counts;
}

SpinOutcome WindowCounter::outcome(const Counts& counts, Credits credits) const {
  SpinOutcome outcome;
  const std::size_t scatters = mode_.scatters.list.size();
  for (std::size_t rule = 0; rule < scatters; ++rule) {
    outcome.result.scatter_credits += mode_.scatters.combination(rule, counts[rule]).pay;
  }
  if (const std::optional<Drawn>& symbol = mode_.expanding_symbol.choice) {
    credits += ExpandingSymbol::combination(mode_, static_cast<Symbol>(symbol->largest()), counts[scatters]).pay;
  }
  outcome.multiplier_symbols = credits > 0 ? counts[scatters + 1] : 0;
  outcome.result.credits = (credits * std::max(outcome.multiplier_symbols, 1U)) + outcome.result.scatter_credits;
  const auto at = [&](Place place) { return static_cast<std::uint8_t>(place ? counts[*place] : 0); };
  outcome.collection = Collection::of(at(collectors_), at(cash_cells_));
  outcome.result.metered = at(metered_);
  for (const AwardPlaces& places : awards_) {
    const Trigger& trigger = *counts_[places.count].trigger;
    AwardSize award{.feature = trigger.feature,
                    .count = static_cast<std::uint32_t>(trigger.awards[counts[places.count]]),
                    .cells = at(places.cells),
                    .cash_cells = at(places.cash_cells)};
    if (award.count > 0) {
      std::ranges::transform(places.by_reel, award.by_reel.begin(), at);
      award = trigger.count == Trigger::Count::lines ? award_for_run(trigger, mode_, counts[places.count]) : award;
      award.cash_table = cash_table_;
      outcome.awards.push_back(sized_for(machine_, award));
    }
  }
  std::ranges::sort(outcome.awards);
  return outcome;
}

}  // namespace longrun::slot
