#include <array>
#include <optional>
#include <utility>

#include "engine/random/draw_layouts.hpp"
#include "engine/support/lists.hpp"
#include "games/roulette/roulette.hpp"
#include "games/rows/model_lister.hpp"

namespace longrun::roulette {
namespace {

class RouletteGame final : public Game {
 public:
  RouletteGame(std::shared_ptr<const Rules> rules, std::size_t bet)
      : rules_(std::move(rules)), bet_(rules_->board.bets().at(bet)), can_imprison_(rules_->can_imprison(bet_)) {}

  [[nodiscard]] std::size_t outcome_count() const override { return rules_->wheel.bin_count(); }

  Round play(Draws& draws) const override {
    if (!can_imprison_) {
      return {.outcome = rules_->wheel.spin(draws)};
    }
    std::optional<std::size_t> first;
    const SpinEffect effect =
        play_out(*rules_, bet_, draws, [&](std::size_t bin, const SpinEffect&) { first = first.value_or(bin); });
    return {.outcome = first.value_or(0), .win = effect.half_chips()};
  }

  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override {
    const std::uint32_t total = rules_->wheel.total_weight();
    if (rules_->wheel.is_fair()) {
      return std::make_unique<PackedDraws>(Game::block_draws(block), total * total);
    }
    return Game::block_draws(block);
  }

  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override {
    return make_spin_kernel(*rules_, bet_, isa);
  }

 private:
  std::shared_ptr<const Rules> rules_;
  const Bet& bet_;
  bool can_imprison_;
};

class RouletteLister final : public ModelLister {
 public:
  using ModelLister::ModelLister;

  [[nodiscard]] std::vector<RowColumn> own_columns() const override {
    const auto colours = mapped<std::string>(std::array{Colour::green, Colour::red, Colour::black}, colour_name);
    return {{.name = "bin", .kind = RowColumn::Kind::label, .labels = outcome_names()},
            {.name = "colour", .kind = RowColumn::Kind::label, .labels = colours}};
  }

  Listed play(Draws& draws, RowCells own) const override {
    const Round round = game().play(draws);
    own.whole(round.outcome).whole(static_cast<std::uint64_t>(colour_of(round.outcome)));
    return listed(round);
  }
};

}  // namespace

std::shared_ptr<const Game> make_game(std::shared_ptr<const Rules> rules, std::size_t bet) {
  return std::make_shared<RouletteGame>(std::move(rules), bet);
}

std::shared_ptr<const RoundLister> make_lister(const std::shared_ptr<const Rules>& rules, std::size_t bet) {
  return std::make_shared<RouletteLister>(
      Experiment{.game = make_game(rules, bet), .model = solve_bet(*rules, rules->board.bets().at(bet))});
}

}  // namespace longrun::roulette
