#include "games/craps/craps_game.hpp"

#include "engine/random/draw_layouts.hpp"
#include "games/craps/craps.hpp"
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

CrapsGame::Played CrapsGame::play_watched(Draws& draws, const Watcher& watch) const {
  Played round;
  for (RoundState state = rules_.start();;) {
    const unsigned first = rules_.house.dice.first.roll(draws);
    const unsigned second = rules_.house.dice.second.roll(draws);
    const RoundState before = state;
    const ThrowEffect next = rules_.advance(state, throw_of(first, second));
    round.rolls += before.made ? 1 : 0;
    if (watch) {
      watch(first, second, before, state);
    }
    if (next.ending) {
      round.outcome = graph_.outcome_of(*next.ending);
      return round;
    }
  }
}

TallyShape CrapsGame::tally_shape() const {
  TallyShape shape = Game::tally_shape();
  shape.add_sums("rolls");
  return shape;
}

void CrapsGame::tally_round(Draws& draws, std::uint64_t /*round*/, Tally& tally) const {
  const Played played = play_watched(draws, {});
  ++tally.counts[played.outcome];
  tally.sums[rolls_sum] += played.rolls;
}

std::unique_ptr<Draws> CrapsGame::block_draws(Block block) const {
  return std::make_unique<PackedDraws>(
      plays_in_lanes() ? std::make_unique<LaneDraws>(Stream(block)) : Game::block_draws(block),
      rules_.house.dice.range());
}

// Lopsided dice can make a round last for thousands of throws, and a run stops only between blocks.
std::uint64_t CrapsGame::block_rounds() const {
  return rules_.house.dice.fair() ? default_block_rounds : std::uint64_t{1} << 14U;
}

std::shared_ptr<const RoundLister> make_lister(const RoundRules& rules) {
  return std::make_shared<CrapsLister>(std::make_shared<CrapsGame>(rules));
}

}  // namespace longrun::craps
