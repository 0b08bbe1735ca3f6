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

void CountedSymbols::pay(Batch& batch) const {
  LaneList list;
  for (const std::size_t lane : passes_.list_set(counts_, batch.count, list)) {
    if ((batch.goes_on[lane] | batch.cued[lane]) == 0) {
      pay_scatters(batch, lane);
      award(batch, lane);
      if (collectors_ && counts_[collectors_->plane][lane] > 1) {
        collect(batch, lane);
      }
      if (const unsigned seen = meter_ ? counts_[meter_->plane][lane] : 0U; seen > 1) {
        batch.spins.add_details(batch.place_of[lane]).metered = static_cast<std::uint8_t>(seen - 1);
      }
      if (!expanding_wins_.empty() && counts_.back()[lane] != 0) {
        pay_expanding_symbol(batch, lane);
      }
    }
  }
}

void CountedSymbols::pay_scatters(Batch& batch, std::size_t lane) const {
  for (const Rule& scatter : scatters_) {
    if (const std::size_t seen = counts_[scatter.plane][lane]; seen > scatter.least) {
      const Credits pay = layout_.mode.scatters.list[scatter.place].pays[seen - 1];
      add_as_scatter(batch, lane, pay);
      batch.list_win(lane, {.kind = Combination::Kind::scatter, .rule = scatter.place, .count = seen - 1}, pay);
    }
  }
}

void CountedSymbols::collect(Batch& batch, std::size_t lane) const {
  static_assert(max_spin_win * max_cells <= max_round_win);
  Credits sum = 0;
  for (const Plane& cell : batch.cash()) {
    sum += cash_[cell[lane]];
  }
  const std::uint64_t collectors = counts_[collectors_->plane][lane] - 1U;
  add_as_scatter(batch, lane, saturated_product(sum, collectors * layout_.mode.cash.multiplier));
}

void CountedSymbols::add_as_scatter(Batch& batch, std::size_t lane, Credits pay) const {
  const Credits win = saturated_product(pay, layout_.spin_multiplier);
  const std::size_t place = batch.place_of[lane];
  Credits& part = batch.spins.add_details(place).scatter_credits;
  part = saturated_sum(part, win);
  batch.spins.credits[place] = saturated_sum(batch.spins.credits[place], win);
}

void CountedSymbols::award(Batch& batch, std::size_t lane) const {
  for (const Rule& rule : triggers_) {
    const Trigger& trigger = layout_.mode.triggers.list[rule.place];
    const std::size_t seen = counts_[rule.plane][lane];
    if (seen == 0 || trigger.awards[seen - 1] == 0) {
      continue;
    }
    std::size_t cells = seen - 1;
    if (const SightingTable& sighting = sightings_[rule.plane]; sighting.most_on_reel < layout_.rows) {
      cells = 0;
      for (const std::size_t top : sighting.tops) {
        std::ranges::for_each(std::span(batch.cells).subspan(top, layout_.rows),
                              [&](const Plane& cell) { cells += sighting.symbols.bytes[cell[lane]]; });
      }
    }
    batch.spins.add_details(batch.place_of[lane]).award = {
        .count = static_cast<std::uint32_t>(trigger.awards[seen - 1]),
        .feature = static_cast<std::uint8_t>(trigger.feature),
        .cells = static_cast<std::uint8_t>(cells)};
  }
}

void CountedSymbols::pay_expanding_symbol(Batch& batch, std::size_t lane) const {
  const Combination& won = expanding_wins_[batch.expanding_symbols[lane]][counts_.back()[lane] - 1U];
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
