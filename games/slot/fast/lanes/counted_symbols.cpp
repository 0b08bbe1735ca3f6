#include "games/slot/fast/lanes/counted_symbols.hpp"

#include <algorithm>

namespace longrun::slot::lanes {

std::uint64_t window_multiplier(const Layout& layout, const Batch& batch, std::size_t lane) {
  const Tumble& tumble = layout.mode.tumble;
  const std::uint64_t kept = tumble.keeps ? batch.spins.memories[batch.spin_of(lane)]->tumbles : 0;
  return saturated_product(tumble.multiplier_after(kept + batch.tumbles), layout.spin_multiplier);
}

CountedSymbols::CountedSymbols(const Layout& layout, const Passes& passes) : layout_(layout), passes_(passes) {
  const Mode& mode = layout.mode;
  for (std::size_t place = 0; layout.judges_counts() && place < mode.scatters.list.size(); ++place) {
    if (const std::optional<Sighting> sighting = sighting_of(mode.scatters.list[place])) {
      scatters_.push_back(add_sighting(place, *sighting));
    }
  }
  for (std::size_t place = 0; place < mode.triggers.list.size(); ++place) {
    if (layout.judges(mode.triggers.list[place])) {
      triggers_.push_back(add_sighting(place, sighting_of(mode.triggers.list[place])));
    }
  }
  if (mode.cash.collectors.any()) {
    collectors_ = add_sighting(0, {.symbols = mode.cash.collectors});
    std::copy_n(mode.cash.amounts.begin(), std::min(mode.cash.amounts.size(), max_carried), cash_.begin() + 1);
  }
  if (mode.meter.in_use()) {
    meter_ = add_sighting(0, {.symbols = mode.meter.symbols});
  }
  if (mode.expanding_symbol.in_use()) {
    least_reels_.size = std::size_t{mode.expanding_symbol.choice->largest()} + 1;
    expanding_wins_.resize(least_reels_.size);
    for (const Drawn::Entry& symbol : mode.expanding_symbol.choice->entries()) {
      least_reels_.bytes[symbol.value] = max_reels + 1;
      for (std::size_t reels = layout.reels + 1; reels-- > 0;) {
        const Combination won = ExpandingSymbol::combination(mode, static_cast<Symbol>(symbol.value), reels);
        expanding_wins_[symbol.value][reels] = won;
        least_reels_.bytes[symbol.value] =
            won.pay > 0 ? static_cast<std::uint8_t>(reels) : least_reels_.bytes[symbol.value];
      }
    }
  }
  counts_.resize(sightings_.size() + (expanding_wins_.empty() ? 0 : 1));
}

CountedSymbols::Rule CountedSymbols::add_sighting(std::size_t place, const Sighting& sighting) {
  const SightingTable table(layout_, sighting);
  auto same = std::ranges::find_if(sightings_, [&](const SightingTable& other) {
    return other.symbols.bytes == table.symbols.bytes && other.tops == table.tops &&
           other.most_on_reel == table.most_on_reel;
  });
  same = same == sightings_.end() ? sightings_.insert(same, table) : same;
  same->least = std::min(same->least, table.least);
  return {.place = place, .plane = static_cast<std::size_t>(same - sightings_.begin()), .least = table.least};
}

void CountedSymbols::count(const Batch& batch) {
  for (std::size_t plane = 0; plane < sightings_.size(); ++plane) {
    passes_.sight(sightings_[plane], batch, counts_[plane]);
  }
  if (!expanding_wins_.empty()) {
    passes_.sight_expanding(least_reels_, layout_.rows, batch, counts_.back());
  }
}

void CountedSymbols::cue_several_awards(Batch& batch) const {
  if (triggers_.size() < 2) {
    return;
  }
  const std::size_t count = batch.count;
  Plane has_one;
  std::fill_n(has_one.begin(), count, 0);
  for (const Rule& trigger : triggers_) {
    const Plane& counts = counts_[trigger.plane];
    const auto least = static_cast<std::uint8_t>(trigger.least);
    for (std::size_t lane = 0; lane < count; ++lane) {
      const std::uint8_t awards = counts[lane] > least ? 1 : 0;
      batch.cued[lane] |= static_cast<std::uint8_t>(has_one[lane] & awards);
      has_one[lane] |= awards;
    }
  }
}

void CountedSymbols::find_need_of_cash(const Batch& batch, Plane& wanted) const {
  const Plane& collects = collectors_ ? counts_[collectors_->plane] : batch.goes_on;
  for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
    wanted[lane] = batch.goes_on[lane] | collects[lane];
  }
}

// Each rule has a sweep of its own, so that few branches depend on chance.
void CountedSymbols::pay(Batch& batch) const {
  const auto for_each_count = [&](std::size_t plane, std::size_t least, auto take) {
    const Plane& counts = counts_[plane];
    LaneList list;
    for (const std::size_t lane : passes_.list_set({&counts, 1}, batch.count, list)) {
      if ((batch.goes_on[lane] | batch.cued[lane]) == 0 && counts[lane] > least) {
        take(lane, counts[lane] - 1U);
      }
    }
  };
  for (const Rule& scatter : scatters_) {
    for_each_count(scatter.plane, scatter.least, [&](std::size_t lane, std::size_t count) {
      const Credits pay = layout_.mode.scatters.list[scatter.place].pays[count];
      add_as_scatter(batch, lane, pay);
      batch.list_win(lane, {.kind = Combination::Kind::scatter, .rule = scatter.place, .count = count}, pay);
    });
  }
  for (const Rule& trigger : triggers_) {
    for_each_count(trigger.plane, trigger.least,
                   [&](std::size_t lane, std::size_t count) { award(trigger, count, batch, lane); });
  }
  if (collectors_) {
    for_each_count(collectors_->plane, 1, [&](std::size_t lane, std::size_t count) { collect(count, batch, lane); });
  }
  if (meter_) {
    for_each_count(meter_->plane, 1, [&](std::size_t lane, std::size_t count) {
      batch.spins.add_details(batch.place_of[lane]).metered = static_cast<std::uint8_t>(count);
    });
  }
  if (!expanding_wins_.empty()) {
    for_each_count(counts_.size() - 1, 0,
                   [&](std::size_t lane, std::size_t reels) { pay_expanding_symbol(reels, batch, lane); });
  }
}

void CountedSymbols::collect(std::uint64_t collectors, Batch& batch, std::size_t lane) const {
  static_assert(max_spin_win * max_cells <= max_round_win);
  Credits sum = 0;
  for (const Plane& cell : batch.cash()) {
    sum += cash_[cell[lane]];
  }
  add_as_scatter(batch, lane, saturated_product(sum, collectors * layout_.mode.cash.multiplier));
}

void CountedSymbols::add_as_scatter(Batch& batch, std::size_t lane, Credits pay) const {
  const Credits win = saturated_product(pay, layout_.spin_multiplier);
  const std::size_t place = batch.place_of[lane];
  Credits& part = batch.spins.add_details(place).scatter_credits;
  part = saturated_sum(part, win);
  batch.spins.credits[place] = saturated_sum(batch.spins.credits[place], win);
}

void CountedSymbols::award(const Rule& rule, std::size_t count, Batch& batch, std::size_t lane) const {
  const Trigger& trigger = layout_.mode.triggers.list[rule.place];
  if (trigger.awards[count] == 0) {
    return;
  }
  std::size_t cells = count;
  if (const SightingTable& sighting = sightings_[rule.plane]; sighting.most_on_reel < layout_.rows) {
    cells = 0;
    for (const std::size_t top : sighting.tops) {
      std::ranges::for_each(std::span(batch.cells).subspan(top, layout_.rows),
                            [&](const Plane& cell) { cells += sighting.symbols.bytes[cell[lane]]; });
    }
  }
  batch.spins.add_details(batch.place_of[lane]).award = {.count = static_cast<std::uint32_t>(trigger.awards[count]),
                                                         .feature = static_cast<std::uint8_t>(trigger.feature),
                                                         .cells = static_cast<std::uint8_t>(cells)};
}

void CountedSymbols::pay_expanding_symbol(std::size_t reels, Batch& batch, std::size_t lane) const {
  const Combination& won = expanding_wins_[batch.expanding_symbols[lane]][reels];
  Credits& credits = batch.spins.credits[batch.place_of[lane]];
  credits = saturated_sum(credits, saturated_product(won.pay, window_multiplier(layout_, batch, lane)));
  batch.list_win(lane, won, won.pay);
}

MultiplierSymbols::MultiplierSymbols(const Layout& layout, const Passes& passes)
    : mode_(layout.mode),
      are_carried_(layout.carries_multipliers),
      passes_(passes),
      sighting_(layout, {.symbols = SymbolSet().set(*mode_.multiplier_symbol.symbol)}),
      values_(mode_.multiplier_symbol.values) {}

void MultiplierSymbols::count(const Batch& batch) {
  counted_lanes_ = batch.count;
  passes_.sight(sighting_, batch, counts_);
  if (!are_carried_) {
    return;
  }
  const std::vector<Drawn::Entry>& entries = mode_.multiplier_symbol.values.entries();
  const Symbol symbol = *mode_.multiplier_symbol.symbol;
  std::array<std::uint32_t, max_carried + 1> by_carried{};
  for (std::size_t place = 0; place < std::min(entries.size(), max_carried); ++place) {
    by_carried[place + 1] = entries[place].value;
  }
  LaneList list;
  for (const std::size_t lane : passes_.list_set({&counts_, 1}, batch.count, list)) {
    std::uint32_t sum = 0;
    for (std::size_t cell = 0; cell < batch.cells.size(); ++cell) {
      sum += by_carried[batch.carried[cell][lane]] * (batch.cells[cell][lane] == symbol ? 1U : 0U);
    }
    sums_[lane] = sum;
  }
}

void MultiplierSymbols::multiply(Batch& batch, BatchDraws& draws) {
  for (std::size_t lane = 0, count = counted_lanes_; lane < count; ++lane) {
    const std::uint8_t seen = counts_[lane];
    counts_[lane] = batch.goes_on[lane] == 0 ? seen : 0;
  }
  BatchSpins& spins = batch.spins;
  const bool keeps = mode_.multiplier_symbol.keeps;
  LaneList list;
  for (const std::size_t lane : passes_.list_set({&counts_, 1}, counted_lanes_, list)) {
    const std::size_t place = batch.place_of[lane];
    const std::size_t spin = spins.recorded[place];
    const Credits scatters = spins.details(place).scatter_credits;
    if (spins.credits[place] == scatters) {
      continue;
    }
    std::uint32_t sum = are_carried_ ? sums_[lane] : 0;
    for (std::uint32_t symbol = 0; !are_carried_ && symbol + 1 < counts_[lane]; ++symbol) {
      sum += values_.value_of(values_.is_fixed() ? 0 : draws.draw_for(spin, draws.drawn() + symbol, values_.range()));
    }
    const std::uint64_t factor = sum + (keeps ? spins.memories[spin]->multiplier_total : 0);
    spins.credits[place] = saturated_sum(saturated_product(spins.credits[place] - scatters, factor), scatters);
    if (keeps || batch.wins != nullptr) {
      spins.add_details(place).multiplier_sum = sum;
    }
  }
}

}  // namespace longrun::slot::lanes
