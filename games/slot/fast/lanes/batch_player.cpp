#include "games/slot/fast/lanes/batch_player.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace longrun::slot::lanes {

bool BatchPlayer::suits(const Mode& mode) {
  return std::ranges::none_of(Layout(mode).cues,
                              [](const Cue& cue) { return cue.sightings.empty() && !cue.needs_win && !cue.chance; });
}

BatchPlayer::BatchPlayer(const Mode& mode, Isa isa, WinSums* wins)
    : layout_(mode, isa != Isa::scalar), passes_(Passes::of(isa)), payer_(make_payer(layout_, isa)) {
  batch_.wins = wins;
  batch_.spins.stops.resize(layout_.reels);
  batch_.spins.stuck.resize(mode.sticky_wilds.in_use() ? layout_.cells() : 0);
  batch_.covered.resize(mode.expanding_wilds.in_use() ? layout_.cells() : 0);
  batch_.paying = mode.expanding_wilds.in_use() ? batch_.covered.data() : batch_.cells.data();
  batch_.covered_values.resize(layout_.carried_wilds.any() ? batch_.covered.size() : 0);
  batch_.paying_values = batch_.covered_values.empty() ? batch_.carried.data() : batch_.covered_values.data();
  batch_.cued_lines.resize(std::ranges::any_of(layout_.cues, &Cue::is_on_one_line) ? layout_.line_planes() : 0);
  batch_.may_win.resize(std::max<std::size_t>(payer_->sieve_planes(), 1));
  batch_.paid_cells.resize(layout_.multiplies_cells ? batch_lanes : 0);
  batch_.grids.resize(mode.cell_multipliers.keeps ? 0 : batch_.paid_cells.size());
  if (layout_.modifies) {
    modifiers_.emplace(layout_, passes_, batch_, reels_, draws_);
  }
  if (mode.multiplier_symbol.in_use()) {
    multipliers_.emplace(layout_, passes_);
  }
  // Vectors sift runs more quickly than a word for each stop can.
  if (reels_.are_short() && !mode.carried_meter.in_use() &&
      (mode.anywhere.in_use() || (isa == Isa::scalar && !mode.clusters.in_use()))) {
    first_sieve_ = FirstWindowSieve::of(layout_);
  }
  if (wins == nullptr) {
    table_ = SpinTable::of(layout_, passes_);
  }
  list_moving_planes();
}

void BatchPlayer::list_moving_planes() {
  const auto one_if = [](bool is_needed, Plane& plane) { return std::span(&plane, is_needed ? 1U : 0U); };
  // Cues that need a win are looked for only after the lanes have moved.
  const auto is_sifted = [&](bool of_lines) {
    return std::ranges::any_of(layout_.cues,
                               [&](const Cue& cue) { return !cue.needs_win && cue.is_on_one_line == of_lines; });
  };
  const std::span<Plane> cued = one_if(is_sifted(false), batch_.cued);
  const std::span<Plane> cued_lines = is_sifted(true) ? batch_.cued_lines : std::span<Plane>();
  sieves_ = {batch_.may_win, counted_.counts(), cued, cued_lines};

  moved_ = {cues_.chances(), one_if(mode_.mystery.in_use(), batch_.revealed),
            one_if(mode_.expanding_symbol.in_use(), batch_.expanding_symbols)};
  refills_ = reels_.are_short() && !mode_.sticky_wilds.in_use() && !mode_.independent.in_use() && !modifiers_;
  moved_before_refill_ = moved_;
  moved_before_refill_.insert(moved_before_refill_.end(), {batch_.stops, batch_.heights});

  const std::array<std::span<Plane>, 4> sifted{payer_->pays_from_sieve() ? batch_.may_win : std::span<Plane>(),
                                               counted_.counts(), cued, cued_lines};
  moved_before_refill_.insert(moved_before_refill_.end(), sifted.begin(), first_sieve_ ? sifted.begin() : sifted.end());
  moved_.insert(moved_.end(), sifted.begin(), sifted.end());
  moved_.insert(moved_.end(),
                {batch_.cells, batch_.carried, mode_.tumble.in_use() ? batch_.stops : std::span<Plane>()});
}

void BatchPlayer::play(const RoundDraws& draws) {
  draws_.start(draws);
  if (table_) {
    table_->draw_stops(draws_, batch_.spins);
    table_->play(batch_.spins);
    return;
  }
  reels_.draw_stops();
  play_windows();
}

void BatchPlayer::play_from_stops() {
  if (table_) {
    table_->play(batch_.spins);
    return;
  }
  reels_.take_stops();
  play_windows();
}

void BatchPlayer::play_windows() {
  reels_.draw_heights_and_mystery();
  if (!multiplier_.is_fixed()) {
    draws_.choose(multiplier_, drawn_multipliers_);
  }
  cues_.draw_chances(draws_);
  fill_first_windows();
  for (batch_.tumbles = 0;; ++batch_.tumbles) {
    keep_lanes_that_may_pay();
    if (batch_.count == 0) {
      break;
    }
    pay_window();
    if (!mode_.tumble.in_use()) {
      if (multipliers_) {
        multipliers_->count(batch_);
        multipliers_->multiply(batch_, draws_);
      }
      break;
    }
    reels_.tumble();
  }
  close_records();
}

void BatchPlayer::fill() {
  reels_.fill();
  values_.clear();
}

void BatchPlayer::settle(const Plane& changed) {
  values_.draw_all(changed);
  if (mode_.sticky_wilds.in_use()) {
    passes_.stick(sticky_, batch_);
  }
}

void BatchPlayer::fill_first_windows() {
  batch_.count = batch_.spins.count;
  batch_.has_moved = false;
  std::fill_n(batch_.goes_on.begin(), batch_.count, 1);
  if (modifiers_) {
    modifiers_->draw_chances();
  }
  if (!first_sieve_) {
    fill();
  }
  // A wild that sticks needs its values even if this spin loses, and a symbol that lands behind one takes its draws.
  if (mode_.sticky_wilds.in_use()) {
    settle(batch_.goes_on);
  }
  for (std::size_t modifier = 0; modifiers_ && modifier < modifiers_->due().size(); ++modifier) {
    const Plane& due = modifiers_->due()[modifier];
    values_.draw_all(due);
    modifiers_->act(modifier);
    settle(due);
  }
  if (mode_.expanding_symbol.in_use()) {
    std::copy_n(batch_.spins.expanding_symbols.begin(), batch_.count, batch_.expanding_symbols.begin());
  }
}

void BatchPlayer::pay_window() {
  Batch& batch = batch_;
  std::fill_n(batch.goes_on.begin(), batch.count, 1);
  if (batch.tumbles == 0) {
    values_.draw(CellValues::multipliers, batch.goes_on);
  }
  values_.draw(CellValues::wilds, batch.goes_on);
  cover();
  hand_over_cued();
  // On the first window each lane is its record's place, so its wins go straight there.
  batch.credits = batch.tumbles == 0 ? batch.spins.credits.data() : window_credits_.data();
  payer_->pay(batch);
  if (batch.tumbles == 0) {
    bank_first_wins();
  } else {
    bank_later_wins();
  }
  if (layout_.carries_cash) {
    Plane wanted{};
    counted_.find_need_of_cash(batch, wanted);
    values_.draw(CellValues::cash, wanted);
  }
  counted_.pay(batch);
}

void BatchPlayer::cover() {
  if (mode_.expanding_wilds.in_use()) {
    passes_.cover(expanding_, layout_.rows, batch_);
  }
}

void BatchPlayer::keep_lanes_that_may_pay() {
  Batch& batch = batch_;
  const bool is_first = batch.tumbles == 0;
  const bool sifts_stops = is_first && first_sieve_;
  std::fill_n(batch.cued.begin(), batch.count, 0);
  std::ranges::for_each(batch.cued_lines, [&](Plane& lines) { std::fill_n(lines.begin(), batch.count, 0); });
  if (sifts_stops) {
    first_sieve_->sift(batch);
  } else {
    cover();
    payer_->sift(batch);
    counted_.count(batch);
    cues_.sift(batch, false);
    count_for_meter();
  }
  if (multipliers_ && !is_first) {
    values_.draw(CellValues::multipliers, batch.goes_on);
    multipliers_->count(batch);
  }

  const bool refills = is_first && refills_;
  const std::span<Plane> by_stops = std::span(batch.may_win).first(1);
  const std::span<const std::uint16_t> lanes =
      passes_.keep(sifts_stops ? std::span(&by_stops, 1) : std::span(std::as_const(sieves_)), batch.goes_on,
                   batch.count, refills ? moved_before_refill_ : moved_, batch.moved_from);
  const std::size_t count = batch.count = lanes.size();
  batch.has_moved = true;
  if (refills) {
    fill();
  }
  if (sifts_stops) {
    if (payer_->pays_from_sieve()) {
      payer_->sift(batch);
    }
    counted_.count(batch);
    cues_.sift(batch, false);
  }
  if (is_first) {
    start_records();
  } else {
    if (multipliers_) {
      multipliers_->multiply(batch, draws_);
    }
    std::ranges::transform(lanes, batch.place_of.begin(), [&](std::size_t lane) { return batch.place_of[lane]; });
  }

  // The lanes that fill out the last vector must win nothing.
  for (const std::span<Plane> planes : {std::span(batch.may_win), std::span(batch.cells)}) {
    const std::uint8_t nothing = planes.data() == batch.cells.data() ? no_symbol : 0;
    std::ranges::for_each(planes, [&](Plane& plane) { std::fill_n(&plane[count], spare_lanes, nothing); });
  }
}

// Each window's count takes the place of the one before, so the last is left.
void BatchPlayer::count_for_meter() {
  if (!mode_.carried_meter.in_use()) {
    return;
  }
  Plane later;
  passes_.sight(metered_, batch_, batch_.tumbles == 0 ? batch_.spins.metered : later);
  LaneList list;
  for (const std::size_t lane : passes_.list_set({&batch_.goes_on, 1}, batch_.tumbles == 0 ? 0 : batch_.count, list)) {
    batch_.spins.metered[batch_.spin_of(lane)] = later[lane];
  }
}

void BatchPlayer::start_records() {
  BatchSpins& spins = batch_.spins;
  const std::size_t count = spins.recorded_count = batch_.count;
  std::copy_n(batch_.moved_from.begin(), count, spins.recorded.begin());
  std::iota(batch_.place_of.begin(), batch_.place_of.begin() + count, std::uint16_t{0});
  std::fill_n(spins.has_details.begin(), count, 0);
  std::fill_n(batch_.paid_cells.begin(), layout_.multiplies_cells ? count : 0, PaidCells());
}

void BatchPlayer::close_records() {
  BatchSpins& spins = batch_.spins;
  for (std::size_t place = 0; mode_.cell_multipliers.keeps && place < spins.recorded_count; ++place) {
    spins.memories[spins.recorded[place]]->cell_multipliers.raise(batch_.paid_cells[place].cells,
                                                                  mode_.cell_multipliers.steps);
  }
  for (std::size_t place = 0; !multiplier_.is_fixed() && place < spins.recorded_count; ++place) {
    const std::uint32_t multiplier = drawn_multipliers_[spins.recorded[place]];
    spins.credits[place] = saturated_product(spins.credits[place], multiplier);
    if (spins.has_details[place] != 0) {
      Credits& part = spins.all_details[place].scatter_credits;
      part = saturated_product(part, multiplier);
    }
  }
}

// A spin that is handed over shows nothing from here on, and so it ends.
void BatchPlayer::hand_over_cued() {
  Batch& batch = batch_;
  cues_.sift(batch, true);
  counted_.cue_several_awards(batch);
  for (const Plane& values : std::span(batch.carried).first(layout_.clips_wilds ? layout_.cells() : 0)) {
    std::transform(values.begin(), values.begin() + batch.count, batch.cued.begin(), batch.cued.begin(),
                   [](std::uint8_t value, std::uint8_t cued) { return value == max_carried ? std::uint8_t{1} : cued; });
  }
  std::fill_n(batch.cued.begin(), batch.tumbles == followed_tumbles ? batch.count : 0, 1);
  LaneList list;
  for (const std::size_t lane : passes_.list_set({&batch.cued, 1}, batch.count, list)) {
    batch.hand_over(lane);
    std::ranges::for_each(batch.cells, [&](Plane& cell) { cell[lane] = no_symbol; });
    std::ranges::for_each(batch.covered, [&](Plane& cell) { cell[lane] = no_symbol; });
    std::ranges::for_each(batch.may_win, [&](Plane& sieve) { sieve[lane] = 0; });
  }
}

void BatchPlayer::bank_first_wins() {
  Batch& batch = batch_;
  PerLane<Credits>& credits = batch.spins.credits;
  const std::size_t count = batch.count;
  if (mode_.tumble.in_use()) {
    for (std::size_t lane = 0; lane < count; ++lane) {
      // The sign of the negative tells a win from none in vectors that cannot compare 64 bits.
      batch.goes_on[lane] = static_cast<std::uint8_t>((0 - credits[lane]) >> 63U);
    }
  } else {
    std::fill_n(batch.goes_on.begin(), count, 0);
  }
  std::copy_n(batch.goes_on.begin(), count, batch.spins.tumbles.begin());
  const bool differs = mode_.tumble.keeps;
  const std::uint64_t shared = window_multiplier(layout_, batch, 0);
  for (std::size_t lane = 0; (differs || shared > 1) && lane < count; ++lane) {
    credits[lane] = saturated_product(credits[lane], differs ? window_multiplier(layout_, batch, lane) : shared);
  }
}

void BatchPlayer::bank_later_wins() {
  Batch& batch = batch_;
  const bool differs = mode_.tumble.keeps;
  const std::uint64_t shared = window_multiplier(layout_, batch, 0);
  const std::uint32_t tumbles = batch.tumbles;
  // Where a store's address depends on chance, some processors hold back later loads, so the next place is read early.
  std::size_t next = batch.place_of[0];
  for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
    const std::size_t place = std::exchange(next, batch.place_of[lane + 1]);
    const Credits win = window_credits_[lane];
    const unsigned goes_on = win > 0 ? 1 : 0;
    Credits& total = batch.spins.credits[place];
    total = saturated_sum(total, saturated_product(win, differs ? window_multiplier(layout_, batch, lane) : shared));
    batch.spins.tumbles[place] = static_cast<std::uint8_t>(tumbles + goes_on);
    batch.goes_on[lane] = static_cast<std::uint8_t>(goes_on);
  }
}

}  // namespace longrun::slot::lanes
