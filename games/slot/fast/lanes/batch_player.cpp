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
    : layout_(mode), passes_(Passes::of(isa)), payer_(make_payer(layout_, isa)) {
  batch_.wins = wins;
  batch_.spins.stops.resize(layout_.reels);
  batch_.spins.stuck.resize(mode.sticky_wilds.in_use() ? layout_.cells() : 0);
  batch_.covered.resize(mode.expanding_wilds.in_use() ? layout_.cells() : 0);
  batch_.paying = mode.expanding_wilds.in_use() ? batch_.covered.data() : batch_.cells.data();
  batch_.cued_lines.resize(layout_.cues_lines() ? layout_.line_planes() : 0);
  batch_.may_win.resize(std::max<std::size_t>(payer_->sieve_planes(), 1));
  for (std::size_t reel = 0; layout_.has_varied_wilds && reel < layout_.reels; ++reel) {
    auto& drawing = drawing_wilds_.emplace_back();
    for (const Wild& wild : mode.wilds.list) {
      if (layout_.shown[reel][wild.symbol] && !wild.multipliers[reel].is_fixed()) {
        drawing.emplace_back(wild.symbol, Choice(wild.multipliers[reel]));
        batch_.drawn_multipliers.resize(layout_.cells());
        batch_.spins.stuck_multipliers.resize(batch_.spins.stuck.size());
      }
    }
  }
  if (mode.multiplier_symbol.in_use()) {
    multipliers_.emplace(layout_, passes_);
  }
  // Vectors sift runs more quickly than a word for each stop can.
  if (reels_.are_short() && (mode.anywhere.in_use() || (isa == Isa::scalar && !mode.clusters.in_use()))) {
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
  refills_ = reels_.are_short() && !mode_.sticky_wilds.in_use();
  moved_before_refill_ = moved_;
  moved_before_refill_.insert(moved_before_refill_.end(), {batch_.stops, batch_.heights});

  const std::array<std::span<Plane>, 4> sifted{payer_->pays_from_sieve() ? batch_.may_win : std::span<Plane>(),
                                               counted_.counts(), cued, cued_lines};
  moved_before_refill_.insert(moved_before_refill_.end(), sifted.begin(), first_sieve_ ? sifted.begin() : sifted.end());
  moved_.insert(moved_.end(), sifted.begin(), sifted.end());
  moved_.insert(moved_.end(), {batch_.cells, mode_.tumble.in_use() ? batch_.stops : std::span<Plane>(),
                               mode_.sticky_wilds.in_use() ? batch_.drawn_multipliers : std::span<Plane>()});
}

void BatchPlayer::play(const RoundDraws& draws) {
  draws_.start(draws);
  if (table_) {
    table_->draw_stops(draws_, batch_.spins);
    table_->play(batch_.spins);
    return;
  }
  reels_.draw_stops(draws_, batch_);
  reels_.draw_heights_and_mystery(draws_, batch_);
  cues_.draw_chances(draws_);
  play_windows();
}

void BatchPlayer::play_from_stops() {
  if (table_) {
    table_->play(batch_.spins);
    return;
  }
  reels_.take_stops(batch_);
  reels_.draw_heights_and_mystery(draws_, batch_);
  play_windows();
}

void BatchPlayer::play_windows() {
  batch_.count = batch_.spins.count;
  std::fill_n(batch_.goes_on.begin(), batch_.count, 1);
  fill_first_windows();
  for (batch_.tumbles = 0;; ++batch_.tumbles) {
    keep_lanes_that_may_pay();
    if (batch_.count == 0) {
      return;
    }
    if (!mode_.sticky_wilds.in_use()) {
      draw_wild_multipliers();
    }
    cover();
    hand_over_cued();
    // On the first window each lane is its record's place, so its wins go straight there.
    batch_.credits = batch_.tumbles == 0 ? batch_.spins.credits.data() : window_credits_.data();
    payer_->pay(batch_);
    pay_cued_lines();
    if (batch_.tumbles == 0) {
      bank_first_wins();
    } else {
      bank_later_wins();
    }
    counted_.pay(batch_);
    if (!mode_.tumble.in_use()) {
      break;
    }
    passes_.tumble(reels_.strips(), batch_);
  }
  if (multipliers_) {
    multipliers_->count(batch_);
    multipliers_->multiply(batch_, draws_);
  }
}

void BatchPlayer::fill_first_windows() {
  if (!first_sieve_) {
    passes_.fill(reels_.strips(), batch_);
  }
  if (mode_.sticky_wilds.in_use()) {
    // A wild that sticks needs its multiplier even if this spin loses.
    draw_wild_multipliers();
    passes_.stick(sticky_, batch_);
  }
  if (mode_.expanding_symbol.in_use()) {
    std::copy_n(batch_.spins.expanding_symbols.begin(), batch_.count, batch_.expanding_symbols.begin());
  }
}

// Where wilds stick, this comes before any lane has moved, so a lane is its spin.
void BatchPlayer::draw_wild_multipliers() {
  if (batch_.drawn_multipliers.empty()) {
    return;
  }
  BatchSpins& spins = batch_.spins;
  const bool sticks = mode_.sticky_wilds.in_use();
  const std::size_t count = batch_.count;
  Plane draws_made{};
  Plane draws_here{};
  LaneList list;
  for (std::size_t cell = 0; cell < layout_.cells(); ++cell) {
    const Plane& shown = batch_.cells[cell];
    Plane& drawn = sticks ? spins.stuck_multipliers[cell] : batch_.drawn_multipliers[cell];
    for (const auto& [wild, multiplier] : drawing_wilds_[cell / layout_.rows]) {
      std::ranges::transform(std::span(shown).first(count), draws_here.begin(),
                             [wanted = wild](Symbol symbol) { return static_cast<std::uint8_t>(symbol == wanted); });
      for (const std::size_t lane : passes_.list_set({&draws_here, 1}, count, list)) {
        const std::size_t spin = sticks ? lane : batch_.spin_of(lane);
        const std::uint32_t draw = draws_.drawn() + draws_made[lane]++;
        // One that lands behind a stuck wild takes its draw, but the stuck one keeps its multiplier.
        if (!sticks || spins.stuck[cell][lane] == no_symbol) {
          drawn[lane] = static_cast<std::uint8_t>(multiplier.value_of(draws_.draw_for(spin, draw, multiplier.range())));
        }
      }
    }
    if (sticks) {
      std::copy_n(drawn.begin(), count, batch_.drawn_multipliers[cell].begin());
    }
  }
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
  }
  if (multipliers_ && !is_first) {
    multipliers_->count(batch);
  }

  const bool refills = is_first && refills_;
  const std::span<const std::uint16_t> lanes =
      passes_.keep(std::span(sieves_).first(sifts_stops ? 1 : sieves_.size()), batch.goes_on, batch.count,
                   refills ? moved_before_refill_ : moved_, batch.moved_from);
  const std::size_t count = batch.count = lanes.size();
  if (refills) {
    passes_.fill(reels_.strips(), batch);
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

void BatchPlayer::start_records() {
  BatchSpins& spins = batch_.spins;
  const std::size_t count = spins.recorded_count = batch_.count;
  std::copy_n(batch_.moved_from.begin(), count, spins.recorded.begin());
  std::iota(batch_.place_of.begin(), batch_.place_of.begin() + count, std::uint16_t{0});
  std::fill_n(spins.has_details.begin(), count, 0);
}

// A spin that is handed over shows nothing from here on, and so it ends.
void BatchPlayer::hand_over_cued() {
  Batch& batch = batch_;
  cues_.sift(batch, true);
  counted_.cue_several_awards(batch);
  std::fill_n(batch.cued.begin(), batch.tumbles == followed_tumbles ? batch.count : 0, 1);
  LaneList list;
  for (const std::size_t lane : passes_.list_set({&batch.cued, 1}, batch.count, list)) {
    batch.hand_over(lane);
    std::ranges::for_each(batch.cells, [&](Plane& cell) { cell[lane] = no_symbol; });
    std::ranges::for_each(batch.covered, [&](Plane& cell) { cell[lane] = no_symbol; });
    std::ranges::for_each(batch.may_win, [&](Plane& sieve) { sieve[lane] = 0; });
  }
}

void BatchPlayer::pay_cued_lines() {
  LaneList list;
  for (std::size_t plane = 0; plane < batch_.cued_lines.size(); ++plane) {
    const Plane& lines = batch_.cued_lines[plane];
    for (const std::size_t lane : passes_.list_set({&lines, 1}, batch_.count, list)) {
      for (const std::size_t line : SetBits{batch_.cued[lane] == 0 ? lines[lane] : 0U}) {
        pay_by_rules(mode_.lines.paths[(plane * plane_lines) + line], lane);
      }
    }
  }
}

void BatchPlayer::pay_by_rules(const Line& line, std::size_t lane) {
  std::array<Tile, max_reels> tiles;
  for (std::size_t reel = 0; reel < line.size(); ++reel) {
    tiles[reel] = batch_.tile(layout_, reel, line[reel], lane);
  }
  for (const auto& [won, reels] : line_wins(mode_, std::span(tiles).first(line.size()))) {
    batch_.credits[lane] = saturated_sum(batch_.credits[lane], won.pay);
    batch_.list_win(lane, won, won.pay);
    for (const std::size_t reel : SetBits{won.pay > 0 && mode_.tumble.in_use() ? reels : 0}) {
      batch_.won[(reel * layout_.rows) + line[reel]][lane] = 1;
    }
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
