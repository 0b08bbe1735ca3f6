#include "games/session/session_distribution.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "analysis/exact/markov_chain.hpp"
#include "engine/support/text.hpp"
#include "games/session/session_graph.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::uint32_t max_states_in_fractions = 128;

SessionDistribution unsolved(const std::string& why) { return {.note = "Only the simulation is given: " + why + "."}; }

SessionDistribution distribution_of(const SessionGraph& graph, const ChainFigures& figures, std::string_view method) {
  SessionDistribution distribution{.error_bound = figures.error_bound,
                                   .endless = figures.endless,
                                   .survival = figures.survival,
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

std::string why_unsolved(const SessionGraph& graph, const SessionTerms& terms, std::uint64_t max_states) {
  using Limit = SessionGraph::Limit;
  const std::string states = counted(graph.state_count(), "state");
  const std::string fix = terms.goal || terms.max_rounds || terms.max_shooters
                              ? fmt::format("A larger {} or {}", option_words("unit"), option_words("max_states"))
                              : fmt::format("A {} or {}", option_words("goal"), option_words("max_rounds"));
  switch (graph.limit_reached()) {
    case Limit::states:
      return fmt::format("the session has more states than the limit of {} allows. {} may bring it within reach",
                         with_commas(max_states), fix);
    case Limit::memory:
      return fmt::format("the solver used up its {} MB of memory on the first {}. {} may bring it within reach",
                         with_commas(graph.max_bytes() / 1'000'000), states, fix);
    case Limit::work:
      return fmt::format(
          "the strategy's decisions in the first {} used up the solver's time. A strategy that remembers less, or a "
          "larger {}, may bring it within reach",
          states, option_words("max_states"));
    case Limit::money:
      return "the session can come to hold more money than can be counted";
    case Limit::none:
      break;
  }
  return fmt::format("its chain of {} takes too long to solve to six digits", states);
}

// Stepping drops the least likely states, so this looks for the ends that lie beyond them. It visits each state once,
// at its earliest round, and gives up where there are many.
bool finds_every_end(SessionGraph& graph, std::optional<std::uint64_t> max_rounds) try {
  constexpr std::size_t max_links_followed = 200'000;
  std::size_t followed = 0;
  std::vector<bool> is_found{true};
  std::vector<std::uint32_t> found{0};
  const auto follow = [&](std::uint32_t state, bool is_last) {
    const std::span<const ChainLink> links = graph.links(state, is_last);
    is_found.resize(graph.state_count());
    for (const ChainLink& link : links) {
      if (!link.ends && !is_found[link.target]) {
        is_found[link.target] = true;
        found.push_back(link.target);
      }
    }
    followed += links.size();
    return !links.empty() && followed <= max_links_followed;
  };
  for (std::uint64_t round = 1; !found.empty(); ++round) {
    for (const std::uint32_t state : std::exchange(found, {})) {
      if ((round != max_rounds && !follow(state, false)) || (round <= max_rounds && !follow(state, true))) {
        return false;
      }
    }
  }
  return true;
} catch (const InputError&) {
  // A strategy's fault in a state that is too rare to matter must not stop the report.
  return false;
}

SessionReach reach_of(const SessionGraph& graph) {
  SessionReach reach{.endings = {}, .least = std::numeric_limits<Money>::max(), .most = 0};
  for (const auto& end : graph.ends()) {
    reach.endings.insert(end.ending);
    reach.least = std::min(reach.least, end.bankroll);
    reach.most = std::max(reach.most, end.bankroll);
  }
  return reach;
}

SessionDistribution solve_graph(Player& player, const BettingTable& table, std::uint64_t max_states,
                                const std::stop_token& stop) {
  const SessionTerms& terms = player.terms();
  SessionGraph graph(player, table, max_states, stop);
  const LinksOf links = [&](std::uint32_t state) { return graph.links(state, false); };
  // A shooter may roll for any length of time, but stepping drops what is too unlikely to matter.
  const bool is_stepped = terms.max_rounds || (terms.max_shooters && !terms.goal);
  std::optional<ChainFigures> figures;
  if (is_stepped) {
    figures = step_chain(
        links, [&](std::uint32_t state) { return graph.links(state, true); }, terms.max_rounds.value_or(UINT64_MAX));
  } else if (graph.explore()) {
    figures = solve_sparse_chain(graph.state_count(), links);
  }
  if (!figures) {
    return unsolved(why_unsolved(graph, terms, max_states));
  }
  SessionDistribution distribution = distribution_of(graph, *figures, is_stepped ? "stepping through" : "solving");
  if (!is_stepped) {
    distribution.survival = chain_survival(links);
    if (distribution.rounds && distribution.wagered && graph.total_weight() > 0 &&
        graph.state_count() <= max_states_in_fractions) {
      put_in_fractions(graph, distribution, *distribution.rounds, *distribution.wagered);
    }
  }
  const MachineTable* machine = as_machine(table);
  if (machine != nullptr && machine->distribution().error_bound > 0) {
    // The graph lacks the pays that were too rare to list.
    distribution.survival.is_sure_to_be_over = false;
  } else if (distribution.endless == 0 && (!is_stepped || finds_every_end(graph, terms.max_rounds))) {
    distribution.reach = reach_of(graph);
  }
  return distribution;
}

// Each round may go astray by as much as the pays' chances are in doubt.
void allow_for_doubt_in_pays(SessionDistribution& distribution, const PayDistribution& pays) {
  const double rounds =
      distribution.rounds ? distribution.rounds->mean.value : static_cast<double>(distribution.survival.chances.size());
  const double doubt = pays.error_bound * rounds;
  distribution.error_bound += doubt;
  distribution.survival.error_bound += doubt;
  for (std::optional<ChainTotal>* total : {&distribution.rounds, &distribution.wagered, &distribution.final_bankroll}) {
    if (*total) {
      (*total)->mean.error_bound += doubt * std::sqrt((*total)->mean_square);
    }
  }
}

// A flat stake is a random walk, which is quicker to solve. A small chain gives more: fractions, or every end.
SessionDistribution solve_at_machine(Player& player, const MachineTable& machine, const Strategy& strategy,
                                     std::uint64_t max_states, const std::stop_token& stop) {
  if (machine.experiment().model.carries()) {
    return unsolved("this game carries a state, which each session starts from its reset");
  }
  if (machine.distribution().pays.empty()) {
    return unsolved("the exact distribution of this game's wins is not known");
  }
  const SessionTerms& terms = player.terms();
  // A walk takes the same steps at every bankroll.
  const std::optional<Money> stake =
      machine.has_short_plays() ? std::nullopt : find_flat_stake(machine, strategy, terms);
  if (!stake) {
    return solve_graph(player, machine, max_states, stop);
  }
  constexpr std::uint64_t max_links_of_small_chain = 1'000'000;
  constexpr std::uint64_t max_rounds_of_small_chain = 2000;
  const std::uint64_t small_chain =
      terms.max_rounds ? max_links_of_small_chain / machine.distribution().pays.size() : max_states_in_fractions;
  SessionDistribution distribution;
  if (terms.max_rounds ? *terms.max_rounds <= max_rounds_of_small_chain : terms.goal.has_value()) {
    distribution = solve_graph(player, machine, std::min(max_states, small_chain), stop);
  }
  if (!distribution.is_solved()) {
    distribution = solve_flat_session(machine, *stake, terms, stop);
  }
  if ((distribution.is_solved() || distribution.ruin) && distribution.endless == 0) {
    limit_flat_reach(distribution.reach, machine, *stake, terms);
  }
  return distribution;
}

}  // namespace

SessionDistribution solve_session(const BettingTable& table, const Strategy& strategy, const SessionTerms& terms,
                                  std::uint64_t max_states, const std::stop_token& stop) {
  if (max_states == 0) {
    return unsolved(option_words("max_states") + " is 0");
  }
  Player player(table, strategy, terms);
  if (const PlayerState start = player.start(); start.ending != Ending::none) {
    return {.ends = {{.ending = start.ending, .bankroll = start.bankroll, .probability = Fraction(1)}},
            .rounds = ChainTotal{.mean = Fraction(0)},
            .wagered = ChainTotal{.mean = Fraction(0)},
            .survival = {.is_complete = true},
            .note = start.ending == Ending::ruin ? "The bankroll cannot pay the first stake."
                                                 : "The strategy quits at once."};
  }
  const MachineTable* machine = as_machine(table);
  SessionDistribution distribution = machine != nullptr ? solve_at_machine(player, *machine, strategy, max_states, stop)
                                                        : solve_graph(player, table, max_states, stop);
  if (!distribution.is_solved() && stop.stop_requested()) {
    return unsolved("the exact solver was interrupted");
  }
  if (machine != nullptr) {
    allow_for_doubt_in_pays(distribution, machine->distribution());
  }
  return distribution;
}

}  // namespace longrun
