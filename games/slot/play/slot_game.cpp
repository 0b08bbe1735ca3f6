#include "games/slot/play/slot_game.hpp"

#include <algorithm>

#include "engine/random/draw_layouts.hpp"
#include "games/slot/machine/classic.hpp"
#include "games/slot/play/counting.hpp"
#include "games/slot/play/reel_draws.hpp"
#include "games/slot/play/round_draws.hpp"
#include "games/slot/play/tile_automaton.hpp"

namespace longrun::slot {
namespace {

class SlotRulesKernel final : public Kernel {
 public:
  explicit SlotRulesKernel(const SlotGame& game) : game_(game) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    draws_ = game_.start_block(block, watch);
    play_on(block, 0, rounds, tally, watch);
  }

  bool play_on(Block block, std::uint64_t first, std::uint64_t end, Tally& tally, BlockWatch& watch) override {
    if (first > 0) {
      draws_->end_round();
    }
    const std::uint64_t earlier = block.index * game_.block_rounds();
    game_.tally_rounds(*draws_, earlier + first, earlier + end, tally, watch);
    return true;
  }

 private:
  const SlotGame& game_;
  std::unique_ptr<Draws> draws_;
};

}  // namespace

void add_rounds(Tally& tally, const SlotRound& round, std::uint64_t times) {
  longrun::add_rounds(tally, {.outcome = round.outcome, .win = round.win}, times);
  tally.sums[base_hit_sum] += round.paid_spin_wins ? times : 0;
  tally.sums[feature_sum] += round.plays_feature ? times : 0;
}

WinBuckets::WinBuckets(Credits bet) {
  std::ranges::transform(bucket_edges, starts_.begin(),
                         [&](std::uint64_t edge) { return saturated_product(bet, edge); });
}

SlotGame::SlotGame(std::shared_ptr<const Machine> machine, std::size_t bet)
    : machine_(std::move(machine)), bet_(bet), buckets_(machine_->bet) {
  has_script_ = has_script(*machine_);
  if (!slot::is_classic(*machine_)) {
    layout_ = std::make_shared<TallyLayout>(*machine_, machine_->bets[bet]);
    return;
  }
  const Mode& paid = machine_->base();
  if (paid.lines.paths.size() != 1 || paid.scatters.in_use()) {
    return;
  }
  // If the patterns are too tangled for an automaton, the outcomes are buckets after all.
  if (const auto automaton = make_tile_automaton(paid, TileLetters(paid, machine_->symbols.size()), LineReading::all)) {
    for (const TileAutomaton::Wins& wins : automaton->endings) {
      combinations_.push_back(wins.front());
    }
  }
}

SlotRound SlotGame::round_of(const RoundResult& result) const {
  return {.outcome = buckets_.of(result.credits),
          .win = result.credits,
          .paid_spin_wins = result.paid_spin.credits > 0,
          .plays_feature = result.plays_feature};
}

std::size_t SlotGame::outcome_count() const { return counts_combinations() ? combinations_.size() : bucket_count; }

SlotRound SlotGame::round_of(const RoundResult& result, const Combination& won) const {
  SlotRound round = round_of(result);
  if (counts_combinations()) {
    round.outcome = static_cast<std::size_t>(std::ranges::lower_bound(combinations_, won) - combinations_.begin());
  }
  return round;
}

// A script may be a thousand times slower than a kernel, and a run stops and shares its work between blocks.
std::uint64_t SlotGame::block_rounds() const { return has_script_ ? default_block_rounds / 16 : default_block_rounds; }

Round SlotGame::play(Draws& draws) const {
  const SlotRound round = play_slot_round(draws);
  return {.outcome = round.outcome, .win = round.win};
}

std::any SlotGame::state_at(Block block, BlockWatch& watch) const {
  return CarriedState::in_long_run(*machine_, bet(), block, block_rounds(), watch);
}

SlotRound SlotGame::play_slot_round(Draws& draws) const {
  LastWinObserver observer;
  const RoundResult result = RulesPlayer(*this, draws, observer).play();
  return round_of(result, observer.won);
}

TallyShape SlotGame::tally_shape() const { return is_classic() ? slot_tally_shape(outcome_count()) : layout_->shape; }

void SlotGame::tally_round(Draws& draws, std::uint64_t round, Tally& tally) const {
  BlockWatch unwatched;
  tally_rounds(draws, round, round + 1, tally, unwatched);
}

void SlotGame::tally_rounds(Draws& draws, std::uint64_t first, std::uint64_t end, Tally& tally,
                            BlockWatch& watch) const {
  with_counter(*this, tally, [&](auto& counter) { count_rounds(*this, draws, first, end, counter, watch); });
}

std::unique_ptr<Draws> SlotGame::block_draws(Block block) const {
  if (!is_classic()) {
    auto draws = std::make_unique<RoundDraws>(block);
    if (carries_) {
      draws->carried = CarriedState::at_reset(block, block_rounds());
    }
    return draws;
  }
  if (const std::uint32_t cycle = byte_cycle(*machine_); cycle > 0) {
    return std::make_unique<PackedDraws>(std::make_unique<StreamDraws>(Stream(block)), cycle);
  }
  return make_reel_draws(block, *machine_);
}

std::unique_ptr<Kernel> SlotGame::make_kernel(Isa /*isa*/) const { return std::make_unique<SlotRulesKernel>(*this); }

std::unique_ptr<Draws> SlotGame::draws_at(std::uint64_t seed, std::uint64_t round) const {
  if (is_classic() || carries_) {
    return draws_at_round(*this, seed, round);
  }
  return std::make_unique<RoundDraws>(Block{.seed = seed, .index = round / block_rounds()}, round % block_rounds());
}

}  // namespace longrun::slot
