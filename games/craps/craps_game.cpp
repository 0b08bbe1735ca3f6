#include "games/craps/craps_game.hpp"

#include "engine/random/draw_layouts.hpp"
#include "games/craps/craps_kernels.hpp"

namespace longrun::craps {
namespace {

LineTables line_tables(const RoundGraph& graph) {
  const auto code = [&](std::size_t state, unsigned total) {
    const RoundGraph::Edge edge = graph.edges[state][throw_of(total / 2, total - (total / 2)).index()];
    return static_cast<std::uint8_t>(edge.ends ? edge.target + 1 : 0);
  };
  LineTables tables{.outcome_count = graph.ends.size()};
  for (unsigned total = 2; total <= highest_total; ++total) {
    tables.come_out[total] = code(0, total);
  }
  for (std::size_t state = 1; state < graph.states.size(); ++state) {
    const unsigned point = graph.states[state].progress;
    tables.made[point] = code(state, point);
    tables.missed[point] = code(state, 7);
  }
  return tables;
}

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

std::unique_ptr<Kernel> CrapsGame::make_kernel(Isa isa) const {
  return plays_in_lanes() ? make_line_kernel(line_tables(graph_), isa)
                          : make_graph_kernel(graph_, rules_.house.dice, isa);
}

// Lopsided dice can make a round last for thousands of throws, and a run stops only between blocks.
std::uint64_t CrapsGame::block_rounds() const {
  return rules_.house.dice.fair() ? default_block_rounds : std::uint64_t{1} << 14U;
}

}  // namespace longrun::craps
