#include "games/session/session_distribution.hpp"

#include <fmt/format.h>

#include <cmath>

#include "analysis/exact/markov_chain.hpp"
#include "engine/support/text.hpp"
#include "games/session/session_graph.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::uint32_t max_states_in_fractions = 128;

SessionDistribution unsolved(const std::string& why) { return {.note = "Only the simulation is given: " + why + "."}; }

SessionDistribution distribution_of(const SessionGraph& graph, const ChainFigures& figures, std::string_view method) {
  SessionDistribution distribution{.error_bound = figures.error_bound,
                                   .endless = figures.endless,
                                   .note = fmt::format("The exact values come from {} a chain of {}.", method,
                                                       counted(graph.state_count(), "state"))};
  for (std::size_t i = 0; i < figures.end_probabilities.size(); ++i) {
    distribution.ends.push_back({.ending = graph.ends()[i].ending,
                                 .bankroll = graph.ends()[i].bankroll,
                                 .probability = Exact::numeric(figures.end_probabilities[i])});
  }
  if (figures.endless == 0) {
    distribution.rounds = figures.steps;
    distribution.wagered = figures.reward;
  }
  return distribution;
}

void put_in_fractions(SessionGraph& graph, SessionDistribution& distribution, ChainTotal& rounds, ChainTotal& wagered) {
  const auto fraction_of = [&](const ChainLink& link) {
    return ratio(std::lround(link.probability * static_cast<double>(graph.total_weight())), graph.total_weight());
  };
  MarkovChain chain{.end_count = graph.ends().size()};
  for (std::uint32_t state = 0; state < graph.state_count(); ++state) {
    std::vector<MarkovChain::Move>& moves = chain.moves.emplace_back();
    for (const ChainLink& link : graph.links(state, false)) {
      moves.push_back({.target = link.target, .ends = link.ends, .probability = fraction_of(link)});
    }
  }
  const ChainSolution solution = solve_chain(chain);
  Fraction mean_wagered;
  for (std::uint32_t state = 0; state < graph.state_count(); ++state) {
    for (const ChainLink& link : graph.links(state, false)) {
      mean_wagered += solution.visits[state] * fraction_of(link) * link.reward;
    }
  }
  for (std::size_t i = 0; i < distribution.ends.size(); ++i) {
    distribution.ends[i].probability = solution.end_probabilities[i];
  }
  distribution.error_bound = 0;
  rounds.mean = solution.mean_steps;
  wagered.mean = mean_wagered;
}

}  // namespace

SessionDistribution solve_session(const BettingTable& table, const Strategy& strategy, const SessionTerms& terms,
                                  std::uint64_t max_states, const std::atomic<bool>* stop) {
  if (max_states == 0) {
    return unsolved(option_words("max_states") + " is 0");
  }
  Player player(table, strategy, terms);
  if (const PlayerState start = player.start(); start.ending != Ending::none) {
    return {.ends = {{.ending = start.ending, .bankroll = start.bankroll, .probability = Fraction(1)}},
            .rounds = ChainTotal{.mean = Fraction(0)},
            .wagered = ChainTotal{.mean = Fraction(0)},
            .note = start.ending == Ending::ruin ? "The bankroll cannot pay the first stake."
                                                 : "The strategy quits at once."};
  }
  SessionGraph graph(player, table, max_states, stop);
  const LinksOf links = [&](std::uint32_t state) { return graph.links(state, false); };
  std::optional<ChainFigures> figures;
  if (terms.max_rounds) {
    figures = step_chain(links, [&](std::uint32_t state) { return graph.links(state, true); }, *terms.max_rounds);
  } else if (graph.explore()) {
    figures = solve_sparse_chain(graph.state_count(), links);
  }
  if (figures) {
    SessionDistribution distribution =
        distribution_of(graph, *figures, terms.max_rounds ? "stepping through" : "solving");
    if (!terms.max_rounds && distribution.rounds && distribution.wagered &&
        graph.state_count() <= max_states_in_fractions) {
      put_in_fractions(graph, distribution, *distribution.rounds, *distribution.wagered);
    }
    return distribution;
  }
  if (graph.is_too_large()) {
    const std::string fix = terms.goal || terms.max_rounds
                                ? fmt::format("A larger {} or {}", option_words("unit"), option_words("max_states"))
                                : fmt::format("A {} or {}", option_words("goal"), option_words("max_rounds"));
    return unsolved(fmt::format("the session has more states than the limit of {} allows. {} may bring it within reach",
                                with_commas(max_states), fix));
  }
  if (stop != nullptr && stop->load()) {
    return unsolved("the exact solver was interrupted");
  }
  return unsolved(
      fmt::format("its chain of {} takes too long to solve to six digits", counted(graph.state_count(), "state")));
}

}  // namespace longrun
