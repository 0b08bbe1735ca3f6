#include "games/craps/craps.hpp"
#include "games/craps/craps_model.hpp"
#include "games/rows/model_lister.hpp"

namespace longrun::craps {
namespace {

class CrapsLister final : public ModelLister {
 public:
  explicit CrapsLister(const std::shared_ptr<const CrapsGame>& game)
      : ModelLister({.game = game, .model = solve_bet(*game, false)}), craps_(*game) {}

  [[nodiscard]] std::vector<RowColumn> own_columns() const override {
    return {{.name = "rolls"}, {.name = "dice", .kind = RowColumn::Kind::text}};
  }

  Listed play(Draws& draws, RowCells own) const override {
    std::string dice;
    // A spreadsheet would take 3-4 for a date, and leaves 3+4 alone.
    const CrapsGame::Played round =
        craps_.play_watched(draws, [&](unsigned first, unsigned second, auto&&... /*states*/) {
          dice += {static_cast<char>('0' + first), '+', static_cast<char>('0' + second), ' '};
        });
    dice.pop_back();
    own.whole(round.rolls).text(std::move(dice));
    return listed({.outcome = round.outcome});
  }

 private:
  const CrapsGame& craps_;
};

}  // namespace

std::shared_ptr<const RoundLister> make_lister(const RoundRules& rules) {
  return std::make_shared<CrapsLister>(std::make_shared<CrapsGame>(rules));
}

}  // namespace longrun::craps
