#include "longrun/engine/game.hpp"

#include <deque>
#include <mutex>

namespace longrun {

// The states at the starts of the latest blocks of an unbroken series.
struct Game::Unbroken {
  static constexpr std::size_t max_states = 8192;

  [[nodiscard]] Block next() const { return {.seed = seed, .index = first + states.size()}; }

  void add(Block block, const std::any& state) {
    if (states.empty() || block.seed != seed || block.index != next().index) {
      return;
    }
    states.push_back(state);
    if (states.size() > max_states) {
      states.pop_front();
      ++first;
    }
  }

  std::mutex mutex;
  std::uint64_t seed = 0;
  std::uint64_t first = 0;
  std::deque<std::any> states;
};

class RulesKernel final : public Kernel {
 public:
  explicit RulesKernel(const Game& game) : game_(game) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    draws_ = game_.start_block(block, watch);
    play_on(block, 0, rounds, tally, watch);
  }

  bool play_on(Block block, std::uint64_t first, std::uint64_t end, Tally& tally, BlockWatch& watch) override {
    Draws& draws = *draws_;
    const std::uint64_t earlier = block.index * game_.block_rounds();
    for (std::uint64_t round = first; round < end; ++round) {
      watch.check_stop();
      game_.tally_round(draws, earlier + round, tally);
      draws.end_round();
      watch.count_round();
    }
    if (game_.carries() && end == game_.block_rounds()) {
      const std::scoped_lock lock(game_.unbroken_->mutex);
      game_.unbroken_->add({.seed = block.seed, .index = block.index + 1}, draws.carried);
    }
    return true;
  }

 private:
  const Game& game_;
  std::unique_ptr<Draws> draws_;
};

void add_rounds(Tally& tally, const Round& round, std::uint64_t times) {
  tally.counts.at(round.outcome) += times;
  tally.sums[win_sum] += Uint128{round.win} * times;
  tally.sums[win_square_sum].add_product(Uint128{round.win} * round.win, times);
}

Game::Game() : unbroken_(std::make_shared<Unbroken>()) {}

std::unique_ptr<Draws> Game::block_draws(Block block) const { return std::make_unique<StreamDraws>(Stream(block)); }

std::any Game::state_at(Block block, BlockWatch& watch) const {
  Unbroken& known = *unbroken_;
  for (;; watch.check_stop()) {
    const std::scoped_lock lock(known.mutex);
    if (known.states.empty() || known.seed != block.seed || block.index < known.first) {
      known.seed = block.seed;
      known.first = 0;
      known.states.assign(1, std::any());
    }
    if (block.index < known.next().index) {
      return known.states[block.index - known.first];
    }
    const std::uint64_t last = known.next().index - 1;
    const std::unique_ptr<Draws> draws = block_draws({.seed = block.seed, .index = last});
    draws->carried = known.states.back();
    for (std::uint64_t round = 0; round < block_rounds(); ++round) {
      play(*draws);
      draws->end_round();
    }
    known.add(known.next(), draws->carried);
  }
}

std::unique_ptr<Draws> Game::start_block(Block block, BlockWatch& watch) const {
  std::unique_ptr<Draws> draws = block_draws(block);
  if (carries() && block.index > 0) {
    draws->carried = state_at(block, watch);
  }
  return draws;
}

std::unique_ptr<Draws> Game::continue_in(Block block, const Draws& earlier) const {
  std::unique_ptr<Draws> draws = block_draws(block);
  draws->carried = earlier.carried;
  return draws;
}

TallyShape Game::tally_shape() const {
  TallyShape shape;
  shape.add_counts("outcomes", outcome_count());
  shape.add_sums("win", first_own_sum);
  return shape;
}

void Game::tally_round(Draws& draws, std::uint64_t round, Tally& tally) const {
  const Round played = play(draws);
  add_rounds(tally, played);
  tally.largest.offer({.win = played.win, .round = round});
}

std::unique_ptr<Kernel> Game::make_kernel(Isa /*isa*/) const { return make_rules_kernel(*this); }

std::unique_ptr<Kernel> make_rules_kernel(const Game& game) { return std::make_unique<RulesKernel>(game); }

std::unique_ptr<Draws> draws_at_round(const Game& game, std::uint64_t seed, std::uint64_t round) {
  BlockWatch unwatched;
  std::unique_ptr<Draws> draws = game.start_block({.seed = seed, .index = round / game.block_rounds()}, unwatched);
  for (std::uint64_t skipped = 0; skipped < round % game.block_rounds(); ++skipped) {
    game.play(*draws);
    draws->end_round();
  }
  return draws;
}

}  // namespace longrun
