#include "games/slot/fast/lanes/batch_player.hpp"

#include <algorithm>
#include <cstring>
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

// Adds a window's wins to their spin's record.
class WindowBank {
 public:
  WindowBank(const Tumble& tumble, std::uint32_t tumbles, SpinLog& log)
      : is_kept_(tumble.keeps), tumbles_(tumbles), multiplier_(tumble.multiplier_after(tumbles)), log_(log) {}

  void add(SpinRecord& record, Credits credits) const {
    if (!is_kept_) {
      record.symbol_credits = saturated_sum(record.symbol_credits, saturated_product(credits, multiplier_));
    } else if (credits > 0) {
      log_.add(record, credits, tumbles_);
    }
  }

 private:
  bool is_kept_;
  std::uint32_t tumbles_;
  std::uint64_t multiplier_;
  SpinLog& log_;
};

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
      opening_(faces_, reels_, isa),
      values_(faces_, isa),
      counts_(faces_, isa),
      payer_(payer_of(faces_, isa)),
      sticky_(faces_.showing(mode.sticky_wilds.symbols)),
      sieves_{&batch.may_count} {
  for (std::size_t plane = 0; plane < payer_->sieve_planes(); ++plane) {
    sieves_.push_back(&batch.may_win[plane]);
  }
  moved_ = {std::span(&batch.may_count, 1), std::span(batch.may_win).first(payer_->sieve_planes()),
            std::span(batch.faces).first(faces_.cells())};
  if (mode.mystery.in_use()) {
    moved_.emplace_back(&batch.revealed, 1);
  }
}

void BatchPlayer::play(const RoundDraws& draws, SpinLog& log) {
  opening_.draw(draws, batch_);
  play_windows(draws, log);
}

void BatchPlayer::play_from_tops(SpinLog& log) {
  opening_.set_fixed(batch_);
  play_windows(RoundDraws(Block()), log);
}

void BatchPlayer::play_windows(const RoundDraws& draws, SpinLog& log) {
  batch_.count = batch_.spins.count;
  std::iota(batch_.place_of.begin(), batch_.place_of.begin() + batch_.count, std::uint16_t{0});
  batch_.spins.recorded = batch_.place_of;
  std::fill_n(batch_.goes_on.begin(), batch_.count, 1);
  reels_.fill(batch_);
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
      return;
    }
    reels_.tumble(batch_);
    if (batch_.tumbles == followed_tumbles) {
      break;
    }
  }
  for (std::size_t lane = 0; lane < batch_.count; ++lane) {
    batch_.record_of(lane).is_unfinished = batch_.goes_on[lane] != 0;
  }
}

// A feature's spins come in order, so each finds what the one before it left.
void BatchPlayer::stick_wilds() {
  if (!mode_.sticky_wilds.in_use()) {
    return;
  }
  Batch& batch = batch_;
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
  reels_.cover(batch_);
  payer_->sift(batch_);
  counts_.sift(batch_);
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

  compact(isa_, kept, batch_.count, moved_);
  const std::span<const std::uint16_t> lanes = list_lanes(kept, batch_.count, batch_.moved_from);
  const std::size_t count = batch_.count = lanes.size();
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
  // The records are cleared in bulk, since g++ would build each on the stack and then wait to copy it.
  std::memset(static_cast<void*>(spins.records.data()), 0, batch_.count * sizeof(SpinRecord));
  const bool is_fixed = mode_.multiplier.value.is_fixed();
  const std::uint32_t fixed = mode_.multiplier.value.largest();
  for (std::size_t place = 0; place < spins.recorded_count; ++place) {
    spins.records[place].multiplier = is_fixed ? fixed : spins.multipliers[spins.recorded[place]];
  }
}

// On the first window each lane is its record's place.
template <bool is_first>
void BatchPlayer::bank_wins(SpinLog& log) {
  Batch& batch = batch_;
  const WindowBank bank(mode_.tumble, batch.tumbles, log);
  const unsigned tumbles = mode_.tumble.in_use() ? 1 : 0;
  for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
    SpinRecord& record = is_first ? batch.spins.records[lane] : batch.record_of(lane);
    const Credits credits = std::exchange(batch.credits[lane], 0);
    const unsigned goes_on = batch.goes_on[lane] | (static_cast<unsigned>(credits > 0) & tumbles);
    bank.add(record, credits);
    record.tumbles += goes_on;
    batch.goes_on[lane] = static_cast<std::uint8_t>(goes_on);
  }
}

void BatchPlayer::pay(SpinLog& log) {
  reels_.cover(batch_);
  payer_->pay(batch_);
  std::fill_n(batch_.goes_on.begin(), batch_.count, 0);
  counts_.judge(batch_, log);
  if (batch_.tumbles == 0) {
    bank_wins<true>(log);
  } else {
    bank_wins<false>(log);
  }
  if (mode_.expanding_symbol.in_use()) {
    pay_expanding_symbols(log);
  }
  values_.sum_multipliers(batch_);
}

void BatchPlayer::pay_expanding_symbols(SpinLog& log) {
  const WindowBank bank(mode_.tumble, batch_.tumbles, log);
  for (std::size_t lane = 0; lane < batch_.count; ++lane) {
    if (batch_.goes_on[lane] != 0) {
      continue;
    }
    const Symbol symbol = batch_.spins.expanding_symbols[batch_.spin_of(lane)];
    std::size_t reels = 0;
    for (std::size_t reel = 0; reel < faces_.reels; ++reel) {
      unsigned shows = 0;
      for (const Plane& cell : std::span(batch_.paying + (reel * faces_.rows), faces_.rows)) {
        shows |= faces_[cell[lane]].symbol == symbol ? 1U : 0U;
      }
      reels += shows;
    }
    const Combination won = ExpandingSymbol::combination(mode_, symbol, reels);
    bank.add(batch_.record_of(lane), won.pay);
    batch_.list_win(lane, won, won.pay);
  }
}

}  // namespace longrun::slot::lanes
