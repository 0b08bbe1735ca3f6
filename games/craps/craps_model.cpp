#include <algorithm>
#include <map>
#include <numeric>

#include "analysis/exact/markov_chain.hpp"
#include "engine/support/lists.hpp"
#include "games/craps/craps.hpp"
#include "games/table/bet_sheet.hpp"

namespace longrun::craps {
namespace {

using Moves = std::vector<MarkovChain::Move>;

// There is one move for each place that the throws lead to.
template <class EdgeOf>
Moves merged_moves(const Dice& dice, EdgeOf edge_of) {
  std::map<std::pair<std::size_t, bool>, std::uint32_t> weights;
  for (const Throw thrown : throws) {
    const RoundGraph::Edge edge = edge_of(thrown);
    weights[{edge.target, edge.ends}] += dice.weight(thrown);
  }
  return mapped(weights, [&](const auto& entry) {
    const auto& [edge, weight] = entry;
    return MarkovChain::Move{.target = edge.first, .ends = edge.second, .probability = ratio(weight, dice.range())};
  });
}

// The wait for a bet is no part of its round. So the start takes on the first moves of the states in which the bet
// may be made, each weighted by its chance.
void skip_wait(MarkovChain& chain, const std::vector<RoundState>& states) {
  MarkovChain wait{.moves = std::vector<Moves>(states.size()), .end_count = states.size()};
  for (std::size_t state = 0; state < states.size(); ++state) {
    if (!states[state].made) {
      wait.moves[state] = chain.moves[state];
      for (MarkovChain::Move& move : wait.moves[state]) {
        move.ends = states[move.target].made;
      }
    }
  }
  const std::vector<Fraction> chances = solve_chain(wait, {.steps_variance = false, .visits = false}).end_probabilities;
  Moves first;
  for (std::size_t state = 0; state < states.size(); ++state) {
    if (states[state].made) {
      for (const MarkovChain::Move& move : chain.moves[state]) {
        first.push_back({.target = move.target, .ends = move.ends, .probability = move.probability * chances[state]});
      }
    }
  }
  chain.moves.front() = first;
}

MarkovChain round_chain(const CrapsGame& game) {
  const RoundGraph& graph = game.graph();
  MarkovChain chain{.end_count = graph.ends.size()};
  chain.moves.reserve(graph.edges.size());
  for (const auto& row : graph.edges) {
    chain.moves.push_back(merged_moves(game.rules().house.dice, [&](Throw dice) { return row[dice.index()]; }));
  }
  if (!graph.states.front().made) {
    skip_wait(chain, graph.states);
  }
  return chain;
}

// The distribution's tail is as long as a round, or as the wait for a 7, and each step of it visits every state.
bool has_affordable_distribution(const MarkovChain& chain, const Dice& dice, const Fraction& mean_rolls) {
  constexpr double max_work = 300'000;
  const double sevens = dice.weight_of_total(7);
  return std::max(to_double(mean_rolls), dice.range() / sevens) * static_cast<double>(chain.moves.size()) < max_work;
}

Table hand_lengths(const MarkovChain& chain) {
  constexpr std::array shown{3, 5, 10, 15, 20, 30, 40, 50, 75, 100, 154, 200};
  Table table{.key = "hand_lengths",
              .title = "A shooter's hand",
              .columns = {{"rolls", "Rolls or more", Style::count},
                          {"probability", "Chance", Style::percent},
                          {"one_in", "Once in", Style::number}}};
  std::vector<double> alive(chain.moves.size());
  alive.front() = 1;
  for (int rolls = 1; rolls <= shown.back(); ++rolls) {
    const double chance = std::accumulate(alive.begin(), alive.end(), 0.0);
    if (std::ranges::binary_search(shown, rolls) && chance > 0) {
      table.rows.push_back({std::int64_t{rolls}, chance, 1 / chance});
    }
    std::vector<double> next(alive.size());
    for (std::size_t point = 0; point < alive.size(); ++point) {
      for (const MarkovChain::Move& move : chain.moves[point]) {
        next[move.target] += move.ends ? 0 : alive[point] * to_double(move.probability);
      }
    }
    alive = std::move(next);
  }
  return table;
}

}  // namespace

Model solve_bet(const CrapsGame& game, bool with_length_distribution) {
  const MarkovChain chain = round_chain(game);
  const ChainSolution solution = solve_chain(chain, {.steps_variance = with_length_distribution, .visits = false});
  std::vector<Outcome> outcomes = outcomes_of(game);
  // Each name says what was thrown, so bets with the same list of them can be compared outcome by outcome.
  std::string scheme = name_of(game.rules().bet);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    outcomes[i].probability = solution.end_probabilities[i];
    scheme += '\n' + outcomes[i].name;
  }
  Model model = make_model(outcomes);
  model.outcome_scheme = scheme;
  Measure wins = model.measures.back();
  wins.name = "win_probability";
  wins.label = "Win probability";
  model.measures.push_back(wins);
  const bool has_distribution =
      with_length_distribution && has_affordable_distribution(chain, game.rules().house.dice, solution.mean_steps);
  model.measures.push_back(
      {.name = "rolls_per_round",
       .label = "Mean rolls a round",
       .sum = rolls_sum,
       .mean = solution.mean_steps,
       .variance = with_length_distribution ? std::optional<Exact>(solution.steps_variance) : std::nullopt,
       .distribution = has_distribution ? steps_distribution(chain) : Distribution()});
  add_edge_per_round(model, solution.mean_steps, "roll");
  return model;
}

Hand solve_hand(const HouseRules& rules) {
  MarkovChain chain{.moves = std::vector<Moves>(highest_total + 1), .end_count = 1};
  for (unsigned point = come_out; point <= highest_total; ++point) {
    if (point == come_out || rules.is_point(point)) {
      chain.moves[point] = merged_moves(rules.dice, [&](Throw dice) {
        return RoundGraph::Edge{.target = next_point(rules, point, dice.total()),
                                .ends = point != come_out && dice.total() == 7};
      });
    }
  }
  return {
      .mean_rolls = {.name = "rolls_per_hand", .label = "Mean rolls a hand", .exact = solve_chain(chain).mean_steps},
      .lengths = hand_lengths(chain)};
}

}  // namespace longrun::craps
