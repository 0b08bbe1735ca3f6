#include "longrun/engine/game.hpp"

namespace longrun {
namespace {

class RulesKernel final : public Kernel {
 public:
  explicit RulesKernel(const Game& game) : game_(game) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    const std::unique_ptr<Draws> draws = game_.block_draws(block);
    const std::uint64_t first_round = block.index * game_.block_rounds();
    for (std::uint64_t i = 0; i < rounds; ++i) {
      watch.check_stop();
      game_.tally_round(*draws, first_round + i, tally);
      draws->end_round();
      watch.count_round();
    }
  }

 private:
  const Game& game_;
};

}  // namespace

void add_rounds(Tally& tally, const Round& round, std::uint64_t times) {
  tally.counts.at(round.outcome) += times;
  tally.sums[win_sum] += Uint128{round.win} * times;
  tally.sums[win_square_sum].add_product(Uint128{round.win} * round.win, times);
}

std::unique_ptr<Draws> Game::block_draws(Block block) const { return std::make_unique<StreamDraws>(Stream(block)); }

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
  std::unique_ptr<Draws> draws = game.block_draws({.seed = seed, .index = round / game.block_rounds()});
  for (std::uint64_t skipped = 0; skipped < round % game.block_rounds(); ++skipped) {
    game.play(*draws);
    draws->end_round();
  }
  return draws;
}

}  // namespace longrun
