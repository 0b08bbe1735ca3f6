#include "games/craps/craps_game.hpp"

#include <algorithm>

#include "analysis/src/markov_chain.hpp"
#include "engine/src/draw_layouts.hpp"
#include "games/craps/line_kernel.hpp"

namespace longrun::craps {
namespace {

// The points that the bet can reach, the come-out first.
std::vector<unsigned> states_of(const LineBet& bet) {
  std::vector<unsigned> states{come_out};
  for (unsigned total = 2; total <= 2 * die_faces; ++total) {
    if (const LineStep step = bet.step(come_out, total); !step.ends) {
      states.push_back(step.point);
    }
  }
  return states;
}

LineTables tables_of(const LineBet& bet) {
  const auto code = [](const LineStep& step) { return static_cast<std::uint8_t>(step.ends ? step.outcome + 1 : 0); };
  LineTables tables{.outcome_count = bet.outcomes().size()};
  for (unsigned total = 2; total <= 2 * die_faces; ++total) {
    const LineStep first = bet.step(come_out, total);
    tables.come_out[total] = code(first);
    if (!first.ends) {
      tables.made[total] = code(bet.step(total, total));
      tables.missed[total] = code(bet.step(total, 7));
    }
  }
  return tables;
}

class CrapsGame final : public Game {
 public:
  explicit CrapsGame(LineBet bet) : bet_(std::move(bet)) {}

  [[nodiscard]] std::size_t outcome_count() const override { return bet_.outcomes().size(); }

  Round play(Draws& draws) const override {
    LineStep step;
    Round round;
    while (!step.ends) {
      const unsigned first_die = draws.below(die_faces) + 1;
      const unsigned second_die = draws.below(die_faces) + 1;
      step = bet_.step(step.point, first_die + second_die);
      ++round.counters[rolls_counter];
    }
    round.outcome = step.outcome;
    return round;
  }

  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override {
    return std::make_unique<PackedDraws>(std::make_unique<LaneDraws>(Stream(block)), throw_count);
  }

  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override {
    return make_line_kernel(tables_of(bet_), isa);
  }

 private:
  LineBet bet_;
};

MarkovChain chain_of(const LineBet& bet) {
  const std::vector<unsigned> states = states_of(bet);
  MarkovChain chain{.end_count = bet.outcomes().size()};
  for (const unsigned point : states) {
    std::vector<MarkovChain::Move>& moves = chain.moves.emplace_back();
    for (unsigned dice = 0; dice < throw_count; ++dice) {
      const LineStep step = bet.step(point, total_of(dice));
      const auto next = static_cast<std::size_t>(std::ranges::find(states, step.point) - states.begin());
      moves.push_back(
          {.target = step.ends ? step.outcome : next, .ends = step.ends, .probability = ratio(1, throw_count)});
    }
  }
  return chain;
}

}  // namespace

Experiment make_experiment(const LineBet& bet) {
  const MarkovChain chain = chain_of(bet);
  const ChainSolution solution = solve_chain(chain);
  std::vector<Outcome> outcomes = bet.outcomes();
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    outcomes[i].probability = solution.end_probabilities[i];
  }
  Model model = make_model(outcomes);
  Measure wins = model.measures.back();
  wins.name = "win_probability";
  wins.label = "Win probability";
  model.measures.push_back(wins);
  model.measures.push_back({.name = "rolls_per_round",
                            .label = "Rolls a round",
                            .sum = counter_sum(rolls_counter),
                            .mean = solution.mean_steps,
                            .variance = solution.steps_variance,
                            .law = steps_law(chain)});
  return {.game = std::make_shared<CrapsGame>(bet), .model = model};
}

}  // namespace longrun::craps
