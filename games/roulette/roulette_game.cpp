#include "games/roulette/roulette_game.hpp"

#include <algorithm>

#include "engine/src/draw_layouts.hpp"
#include "games/roulette/pair_kernel.hpp"

namespace longrun::roulette {
namespace {

class RouletteGame final : public Game {
 public:
  explicit RouletteGame(std::size_t bin_count) : bin_count_(static_cast<std::uint32_t>(bin_count)) {}

  [[nodiscard]] std::size_t outcome_count() const override { return bin_count_; }

  Round play(Draws& draws) const override { return {.outcome = draws.below(bin_count_)}; }

  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override {
    return std::make_unique<PackedDraws>(Game::block_draws(block), bin_count_ * bin_count_);
  }

  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override {
    return make_pair_kernel(bin_count_, isa);
  }

 private:
  std::uint32_t bin_count_;
};

}  // namespace

Experiment make_experiment(const Wheel& wheel, std::size_t spot) {
  std::vector<Outcome> outcomes;
  for (std::size_t bin = 0; bin < wheel.bin_count(); ++bin) {
    const bool wins = std::ranges::count(wheel.spots_won_by(bin), spot) > 0;
    outcomes.push_back({.name = bin_name(bin),
                        .pay = wins ? wheel.spots()[spot].odds + 1 : 0,
                        .probability = ratio(1, wheel.bin_count()),
                        .hit = wins});
  }
  Model model = make_model(outcomes);
  model.outcome_scheme = "bins";
  model.outcomes_are_bins = true;
  return {.bet = wheel.spots()[spot].name, .game = std::make_shared<RouletteGame>(wheel.bin_count()), .model = model};
}

}  // namespace longrun::roulette
