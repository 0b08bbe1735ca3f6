#include "games/audit/simulated_pays.hpp"

#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

// Adds a histogram of the wins to the tally of a game that has none.
class GameWithWinSizes final : public Game {
 public:
  explicit GameWithWinSizes(const Game& game) : game_(game), sizes_(game.outcome_count(), bits, false) {}

  [[nodiscard]] const Histogram& sizes() const { return sizes_; }

  [[nodiscard]] std::size_t outcome_count() const override { return game_.outcome_count(); }
  [[nodiscard]] std::uint64_t block_rounds() const override { return game_.block_rounds(); }
  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override { return game_.block_draws(block); }
  Round play(Draws& draws) const override { return game_.play(draws); }

  [[nodiscard]] TallyShape tally_shape() const override {
    TallyShape shape = Game::tally_shape();
    shape.add_counts("win_sizes", sizes_.end() - sizes_.first());
    return shape;
  }

  void tally_round(Draws& draws, std::uint64_t /*round*/, Tally& tally) const override {
    const Round round = play(draws);
    add_rounds(tally, round);
    ++tally.counts[sizes_.place_of_size(round.win)];
  }

 private:
  static constexpr unsigned bits = 6;

  const Game& game_;
  Histogram sizes_;
};

}  // namespace

SimulatedPays simulate_pays(const StakedGame& bet, const RunPlan& plan) {
  const GameWithWinSizes with_sizes(*bet.game);
  const Histogram sizes = bet.win_sizes.value_or(with_sizes.sizes());
  const RunResult result = run(bet.win_sizes ? *bet.game : with_sizes, plan);
  if (!result.complete) {
    throw InputError("the audit was stopped while it simulated the game");
  }
  const Tally& tally = result.total;
  const Fraction& unit = bet.rtp.unit;
  SimulatedPays pays;
  pays.rounds = static_cast<double>(tally.rounds);
  pays.sum = to_double(to_integer(tally.sums.at(win_sum)) * unit);
  pays.square_sum = to_double(to_integer(tally.sums.at(win_square_sum)) * unit * unit);
  for (std::size_t place = sizes.place_of(1); place < sizes.end(); ++place) {
    if (const std::uint64_t count = tally.counts.at(place); count > 0) {
      const auto [least, most] = sizes.bin_at(place);
      pays.wins[place] = {
          .least = least * to_double(unit), .most = most * to_double(unit), .count = static_cast<double>(count)};
    }
  }
  pays.cap = bet.cap;
  pays.outcome_counts = tally.counts;
  pays.outcome_counts.resize(bet.outcomes.size());
  return pays;
}

}  // namespace longrun
