#include "games/slot/fast/lanes/batch_player.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "games/slot/fast/lanes/compaction.hpp"

namespace longrun::slot::lanes {
namespace {

std::unique_ptr<LanePayer> payer_of(const Faces& faces, Isa isa) {
  if (faces.mode.lines.in_use()) {
    return make_line_payer(faces, isa);
  }
  if (faces.mode.ways.in_use()) {
    return make_ways_payer(faces, isa);
  }
  return faces.mode.anywhere.in_use() ? make_anywhere_payer(faces, isa) : make_cluster_payer(faces, isa);
}

// Adds a window's wins to their spins' records.
class WindowBank {
 public:
  WindowBank(const Tumble& tumble, Batch& batch, SpinLog& log)
      : is_kept_(tumble.keeps), multiplier_(tumble.multiplier_after(batch.tumbles)), batch_(batch), log_(log) {}

  void add(std::size_t lane, std::size_t place, Credits credits) const {
    if (!is_kept_) {
      Credits& total = batch_.spins.symbol_credits[place];
      total = saturated_sum(total, saturated_product(credits, multiplier_));
    } else if (credits > 0) {
      log_.add(batch_.details_of(lane), credits, batch_.tumbles);
    }
  }

 private:
  bool is_kept_;
  std::uint64_t multiplier_;
  Batch& batch_;
  SpinLog& log_;
};

std::vector<Combination> expanding_wins_of(const Mode& mode) {
  if (!mode.expanding_symbol.in_use()) {
    return {};
  }
  const Drawn& choice = *mode.expanding_symbol.choice;
  std::vector<Combination> wins((std::size_t{choice.largest()} + 1) * (max_reels + 1));
  for (const Drawn::Entry& symbol : choice.entries()) {
    for (std::size_t reels = 0; reels <= mode.reel_count(); ++reels) {
      wins[(symbol.value * (max_reels + 1)) + reels] =
          ExpandingSymbol::combination(mode, static_cast<Symbol>(symbol.value), reels);
    }
  }
  return wins;
}

}  // namespace

bool BatchPlayer::covers(const Mode& mode) {
  return mode.uses_only<Reels, Heights, Paytable, Mystery, Ways, PayAnywhere, Clusters, Lines, Patterns, Scatters,
                        ExpandingSymbol, MultiplierSymbol, Wilds, StickyWilds, ExpandingWilds, SpinMultiplier, Tumble,
                        Triggers>() &&
         (!mode.clusters.in_use() || mode.heights.rows(0) <= max_cluster_rows) && tiles_of(mode).size() < no_face;
}

BatchPlayer::BatchPlayer(const Mode& mode, Batch& batch, Isa isa)
    : mode_(mode),
      batch_(batch),
      isa_(isa),
      faces_(mode),
      reels_(faces_, isa),
      opening_(faces_, reels_),
      values_(faces_, isa),
      counts_(faces_, isa),
      payer_(payer_of(faces_, isa)),
      count_sieve_(CountSieve::of(faces_, reels_)),
      sticky_(faces_.showing(mode.sticky_wilds.symbols)),
      expanding_wins_(expanding_wins_of(mode)),
      symbols_(faces_.table([](const Tile& tile) { return tile.symbol + 1U; })),
      sieves_{&batch.may_count} {
  for (std::size_t plane = 0; plane < payer_->sieve_planes(); ++plane) {
    sieves_.push_back(&batch.may_win[plane]);
  }
  moved_ = {std::span(&batch.may_count, 1)};
  if (payer_->pays_from_sieve()) {
    moved_.emplace_back(batch.may_win.data(), payer_->sieve_planes());
  }
  if (mode.mystery.in_use()) {
    moved_.emplace_back(&batch.revealed, 1);
  }
  const std::span stops = std::span(batch.spins.stops).first(faces_.reels);
  if (reels_.are_short() && !mode.sticky_wilds.in_use()) {
    moved_before_refill_ = moved_;
    moved_before_refill_.emplace_back(stops);
    if (!std::ranges::all_of(mode.heights.by_reel, &Drawn::is_fixed)) {
      moved_before_refill_.emplace_back(batch.spins.heights.data(), faces_.reels);
    }
  }
  moved_.emplace_back(batch.faces.data(), faces_.cells());
  if (reels_.are_short() && mode.tumble.in_use()) {
    moved_.emplace_back(stops);
  }
}

void BatchPlayer::play(const RoundDraws& draws, SpinLog& log) {
  LaneDraws lanes(draws, batch_.spins, isa_);
  opening_.draw(lanes, batch_);
  if (values_.are_drawn()) {
    std::fill_n(batch_.spins.drawn.begin(), batch_.spins.count, lanes.drawn());
  }
  play_windows(lanes, log);
}

void BatchPlayer::play_from_tops(SpinLog& log) {
  BatchSpins& spins = batch_.spins;
  for (std::size_t reel = 0; reels_.are_short() && reel < faces_.reels; ++reel) {
    std::transform(spins.tops[reel].begin(), spins.tops[reel].begin() + spins.count, spins.stops[reel].begin(),
                   [](std::uint32_t top) { return static_cast<std::uint8_t>(top); });
  }
  opening_.set_fixed(batch_);
  LaneDraws unused(RoundDraws(Block()), spins, isa_);
  play_windows(unused, log);
}

void BatchPlayer::play_windows(LaneDraws& draws, SpinLog& log) {
  batch_.count = batch_.spins.count;
  std::fill_n(batch_.goes_on.begin(), batch_.count, 1);
  if (!count_sieve_) {
    reels_.fill(batch_);
  }
  if (mode_.sticky_wilds.in_use()) {
    std::iota(batch_.place_of.begin(), batch_.place_of.begin() + batch_.count, std::uint16_t{0});
    batch_.spins.recorded = batch_.place_of;
  }
  for (batch_.tumbles = 0;; ++batch_.tumbles) {
    // The sieves see only symbols, so a spin that loses at once needs no values, unless they may stick.
    const bool sifts_first = batch_.tumbles == 0 && !mode_.sticky_wilds.in_use();
    if (!sifts_first) {
      values_.draw(draws, batch_);
      stick_wilds();
    }
    keep_lanes_that_may_pay();
    if (sifts_first) {
      values_.draw(draws, batch_);
    }
    if (batch_.count == 0) {
      return;
    }
    pay(log);
    if (!mode_.tumble.in_use()) {
      values_.sum_multipliers(batch_);
      return;
    }
    reels_.tumble(batch_);
    if (batch_.tumbles == followed_tumbles) {
      break;
    }
  }
  values_.sum_multipliers(batch_);
  for (std::size_t lane = 0; lane < batch_.count; ++lane) {
    batch_.details_of(lane).is_unfinished = batch_.goes_on[lane] != 0;
  }
}

// A feature's spins come in order, so each finds what the one before it left.
void BatchPlayer::stick_wilds() {
  if (!mode_.sticky_wilds.in_use()) {
    return;
  }
  Batch& batch = batch_;
  if (batch.stuck != nullptr) {
    reels_.stick(batch, *batch.stuck);
    return;
  }
  const std::size_t cells = faces_.cells();
  for (std::size_t lane = 0; lane < batch_.count; ++lane) {
    const StuckFaces& before = *batch_.spins.stuck_before[lane];
    StuckFaces& after = *batch_.spins.stuck_after[lane];
    for (std::size_t cell = 0; cell < cells; ++cell) {
      const Face landed = batch.faces[cell][lane];
      const Face stuck = before[cell];
      const Face shown = stuck == no_face ? landed : stuck;
      batch.faces[cell][lane] = shown;
      after[cell] = static_cast<Face>(shown | (sticky_.bytes[shown] - 1));
    }
  }
}

void BatchPlayer::keep_lanes_that_may_pay() {
  const bool sifts_stops = count_sieve_ && batch_.tumbles == 0;
  if (sifts_stops) {
    count_sieve_->sift(batch_);
  } else {
    reels_.cover(batch_);
    payer_->sift(batch_);
    counts_.sift(batch_);
  }
  LaneBits kept{};
  if (mode_.expanding_symbol.in_use()) {
    // No sieve looks for the expanding symbol.
    choose_lanes(isa_, std::array{&batch_.goes_on}, batch_.count, batch_.goes_on, kept);
  } else {
    choose_lanes(isa_, sieves_, batch_.count, batch_.goes_on, kept);
  }
  if (batch_.tumbles > 0) {
    values_.sum_multipliers(batch_);
  }

  const std::span<const std::uint16_t> lanes = list_lanes(kept, batch_.count, batch_.moved_from);
  const bool moves = lanes.size() < batch_.count;
  const bool refills = moves && batch_.tumbles == 0 && !moved_before_refill_.empty();
  if (moves) {
    compact(isa_, kept, batch_.count, refills ? moved_before_refill_ : moved_);
  }
  const std::size_t count = batch_.count = lanes.size();
  if (refills || sifts_stops) {
    reels_.fill(batch_);
  }
  if (sifts_stops) {
    counts_.sift(batch_);
  }
  if (batch_.tumbles == 0) {
    start_records();
  } else {
    std::ranges::transform(lanes, batch_.place_of.begin(), [&](std::size_t lane) { return batch_.place_of[lane]; });
  }

  // The lanes that fill out the last vector must win nothing.
  for (Plane* const sieve : sieves_) {
    std::fill_n(&(*sieve)[count], spare_lanes, 0);
  }
  for (Plane& cell : std::span(batch_.faces).first(faces_.cells())) {
    std::fill_n(&cell[count], spare_lanes, no_face);
  }
}

void BatchPlayer::start_records() {
  BatchSpins& spins = batch_.spins;
  spins.recorded_count = batch_.count;
  std::copy_n(batch_.moved_from.begin(), batch_.count, spins.recorded.begin());
  std::iota(batch_.place_of.begin(), batch_.place_of.begin() + batch_.count, std::uint16_t{0});
  std::fill_n(spins.tumbles.begin(), batch_.count, 0);
  std::fill_n(spins.has_details.begin(), batch_.count, 0);
  spins.fixed_multiplier = mode_.multiplier.value.is_fixed() ? mode_.multiplier.value.largest() : 0;
}

// On the first window each lane is its record's place, so wins that nothing multiplies are copied in bulk.
void BatchPlayer::bank_first_wins() {
  Batch& batch = batch_;
  const std::size_t count = batch.count;
  if (mode_.tumble.in_use()) {
    for (std::size_t lane = 0; lane < count; ++lane) {
      // The sign of the negative tells a win from none in vectors that cannot compare 64 bits.
      batch.goes_on[lane] |= static_cast<std::uint8_t>((0 - batch.credits[lane]) >> 63U);
    }
    std::copy_n(batch.goes_on.begin(), count, batch.spins.tumbles.begin());
  }
  std::copy_n(batch.credits.begin(), count, batch.spins.symbol_credits.begin());
  std::fill_n(batch.credits.begin(), count, 0);
}

void BatchPlayer::bank_wins(SpinLog& log) {
  Batch& batch = batch_;
  const WindowBank bank(mode_.tumble, batch, log);
  const unsigned tumbles = mode_.tumble.in_use() ? 1 : 0;
  std::size_t next = batch.place_of[0];
  for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
    const std::size_t place = std::exchange(next, batch.place_of[lane + 1]);
    const Credits credits = std::exchange(batch.credits[lane], 0);
    const unsigned goes_on = batch.goes_on[lane] | (static_cast<unsigned>(credits > 0) & tumbles);
    bank.add(lane, place, credits);
    batch.spins.tumbles[place] = static_cast<std::uint8_t>(batch.tumbles + goes_on);
    batch.goes_on[lane] = static_cast<std::uint8_t>(goes_on);
  }
}

void BatchPlayer::pay(SpinLog& log) {
  reels_.cover(batch_);
  payer_->pay(batch_);
  std::fill_n(batch_.goes_on.begin(), batch_.count, 0);
  counts_.judge(batch_, log);
  if (batch_.tumbles == 0 && !mode_.tumble.keeps && mode_.tumble.multiplier_after(0) == 1) {
    bank_first_wins();
  } else {
    std::fill_n(batch_.spins.symbol_credits.begin(), batch_.tumbles == 0 ? batch_.count : 0, 0);
    bank_wins(log);
  }
  if (mode_.expanding_symbol.in_use()) {
    pay_expanding_symbols(log);
  }
}

void BatchPlayer::pay_expanding_symbols(SpinLog& log) {
  Batch& batch = batch_;
  const std::size_t count = batch.count;
  Plane symbols{};
  for (std::size_t lane = 0; lane < count; ++lane) {
    symbols[lane] = static_cast<std::uint8_t>(batch.spins.expanding_symbols[batch.spin_of(lane)] + 1);
  }
  Plane reels;
  count_reels_showing(isa_, symbols_, symbols, std::span(batch.paying, faces_.cells()), faces_.rows, count, reels);
  const WindowBank bank(mode_.tumble, batch, log);
  for (std::size_t lane = 0; lane < count; ++lane) {
    if (batch.goes_on[lane] == 0) {
      const Combination& won = expanding_wins_[((symbols[lane] - 1U) * (max_reels + 1)) + reels[lane]];
      bank.add(lane, batch.place_of[lane], won.pay);
      batch.list_win(lane, won, won.pay);
    }
  }
}

}  // namespace longrun::slot::lanes
