#include "games/slot/exact/spins/script_figures.hpp"

#include <algorithm>

#include "analysis/exact/markov_chain.hpp"
#include "games/slot/exact/spins/spin_solver.hpp"
#include "games/slot/play/script/recorded_play.hpp"

namespace longrun::slot {
namespace {

using script::PathGraph;
using ScriptMoves = std::vector<std::vector<PathGraph::Move>>;

constexpr std::size_t max_moves_with_totals = 300'000;
constexpr std::size_t max_awards_in_total = 32;

MarkovChain chain_of_states(const ScriptMoves& moves) {
  MarkovChain chain{.moves = std::vector<std::vector<MarkovChain::Move>>(moves.size()), .end_count = 1};
  for (std::size_t state = 0; state < moves.size(); ++state) {
    for (const auto& [leaf, chance] : moves[state]) {
      const bool ends = leaf.next == PathGraph::none;
      chain.moves[state].push_back({.target = ends ? 0 : leaf.next, .ends = ends, .probability = chance});
    }
  }
  return chain;
}

SpinWin with_result(const Machine& machine, SpinWin total, const ScriptResult& result) {
  total.credits = saturated_sum(total.credits, result.credits);
  for (const Award& award : result.awards) {
    total.awards.push_back(sized_for(machine, AwardSize::of(award)));
  }
  std::ranges::sort(total.awards);
  return total;
}

void add_script_means(const Machine& machine, const RecordedPlay& play, const ScriptMoves& moves,
                      const std::vector<Fraction>& visits, ScriptFigures& figures) {
  ScriptFigures::Means& means = figures.means.emplace();
  Fraction top_prize_wins;
  for (std::size_t state = 0; state < moves.size(); ++state) {
    Fraction credits;
    for (const auto& [leaf, chance] : moves[state]) {
      const SpinWin win = with_result(machine, {}, play.results[leaf.result]);
      credits += chance * win.credits;
      if (play.results[leaf.result].credits == figures.top_prize) {
        top_prize_wins += visits[state] * chance;
      }
      for (const AwardSize& award : win.awards) {
        means.awards[award] += visits[state] * chance;
      }
    }
    means.calls += visits[state];
    means.credits += visits[state] * credits;
  }
  figures.top_prize_wins = play.lands_windows ? std::nullopt : std::optional<Exact>(top_prize_wins);
}

// The total so far joins the state, so that each end of the chain is one whole win.
std::optional<Chances<SpinWin>> script_wins(const Machine& machine, const RecordedPlay& play, const ScriptMoves& moves,
                                            std::uint64_t max_work) {
  using Place = std::pair<std::uint32_t, SpinWin>;
  std::map<Place, std::size_t> numbers{{Place(), 0}};
  std::vector<const Place*> places{&numbers.begin()->first};
  std::map<SpinWin, std::size_t> ends;
  MarkovChain chain;
  for (std::size_t move_count = 0; chain.moves.size() < places.size();) {
    const auto& [state, total] = *places[chain.moves.size()];
    if (move_count += moves[state].size();
        move_count > max_moves_with_totals || total.awards.size() > max_awards_in_total) {
      return std::nullopt;
    }
    std::vector<MarkovChain::Move>& out = chain.moves.emplace_back();
    for (const auto& [leaf, chance] : moves[state]) {
      SpinWin next = with_result(machine, total, play.results[leaf.result]);
      // Nothing past the cap bears on a round, which gives a loop that pays a finite number of totals.
      const bool is_capped = machine.is_capped() && next.credits >= machine.max_win;
      next.credits = std::min(next.credits, machine.max_win);
      if (leaf.next == PathGraph::none || is_capped) {
        out.push_back({.target = ends.try_emplace(std::move(next), ends.size()).first->second,
                       .ends = true,
                       .probability = chance});
        continue;
      }
      const auto [found, is_new] = numbers.try_emplace({leaf.next, std::move(next)}, numbers.size());
      if (is_new) {
        places.push_back(&found->first);
      }
      out.push_back({.target = found->second, .probability = chance});
    }
  }
  chain.end_count = ends.size();
  const std::optional<std::vector<Fraction>> visits = mean_visits(chain, max_work);
  if (!visits || ends.rbegin()->first.credits == max_round_win) {
    return std::nullopt;
  }
  const std::vector<Fraction> chances = end_chances(chain, *visits);
  Chances<SpinWin> wins;
  std::ranges::for_each(chances, [&](const Fraction& chance) { wins.total = lcm(wins.total, chance.get_den()); });
  for (const auto& [win, number] : ends) {
    wins.weights[win] = wins.total / chances[number].get_den() * chances[number].get_num();
  }
  return wins;
}

}  // namespace

ScriptFigures solve_script(const Machine& machine, const Mode& mode, std::uint32_t award, const SolveOptions& options) {
  ScriptFigures figures;
  const std::shared_ptr<const RecordedPlay> play = record_play(
      machine, mode, award, {.max_paths = options.max_script_paths, .stop = options.stop}, figures.obstacle);
  if (!play) {
    return figures;
  }
  ScriptMoves moves;
  moves.reserve(play->graph.roots.size());
  for (std::uint32_t state = 0; state < play->graph.roots.size(); ++state) {
    moves.push_back(play->graph.moves(state));
  }
  figures.top_prize = std::ranges::max(play->results, {}, &ScriptResult::credits).credits;
  if (const std::optional<std::vector<Fraction>> visits = mean_visits(chain_of_states(moves), options.max_work)) {
    add_script_means(machine, *play, moves, *visits, figures);
  }
  figures.wins = figures.means ? script_wins(machine, *play, moves, options.max_work) : std::nullopt;
  figures.obstacle = figures.means ? "" : "its states lead back to each other in too many ways";
  return figures;
}

}  // namespace longrun::slot
