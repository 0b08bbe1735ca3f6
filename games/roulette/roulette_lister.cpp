#include "games/roulette/roulette_lister.hpp"

#include "games/roulette/roulette_game.hpp"
#include "games/roulette/roulette_model.hpp"
#include "games/rows/model_lister.hpp"

namespace longrun::roulette {
namespace {

class RouletteLister final : public ModelLister {
 public:
  using ModelLister::ModelLister;

  [[nodiscard]] std::vector<RowColumn> own_columns() const override {
    std::vector<std::string> colours;
    for (const Colour colour : {Colour::green, Colour::red, Colour::black}) {
      colours.emplace_back(colour_name(colour));
    }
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

std::shared_ptr<const RoundLister> make_lister(const std::shared_ptr<const Rules>& rules, std::size_t bet) {
  return std::make_shared<RouletteLister>(
      Experiment{.game = make_game(rules, bet), .model = solve_bet(*rules, rules->board.bets().at(bet))});
}

}  // namespace longrun::roulette
