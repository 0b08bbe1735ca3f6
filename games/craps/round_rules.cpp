#include "games/craps/round_rules.hpp"

#include <algorithm>
#include <map>

namespace longrun::craps {
namespace {

bool stands_on_come_bet(Kind kind) { return kind == Kind::come_odds || kind == Kind::dont_come_odds; }

}  // namespace

RoundState RoundRules::start() const {
  const bool must_wait = stands_on_come_bet(bet.kind) || !why_closed(house, bet, come_out).empty();
  return {.made = !must_wait || !follows_point(house, bet)};
}

ThrowEffect RoundRules::advance(RoundState& state, Throw dice) const {
  const unsigned point = state.point;
  if (follows_point(house, bet)) {
    state.point = next_point(house, point, dice.total());
  }
  if (!state.made) {
    const bool has_flat_bet = !stands_on_come_bet(bet.kind) || (point != come_out && dice.total() == bet.number);
    // In a crapless game the barred total is a point, but no don't pass bet is left to stand on it.
    const bool is_barred = bet.kind == Kind::dont_pass_odds && state.point == house.bar;
    state.made = has_flat_bet && !is_barred && why_closed(house, bet, state.point).empty();
    return {};
  }
  const ThrowEffect next = step(house, bet, {.point = point, .progress = state.progress}, dice);
  state.progress = next.progress;
  return next;
}

RoundGraph::RoundGraph(const RoundRules& rules) : states{rules.start()} {
  std::map<RoundState, std::size_t> places{{states.front(), 0}};
  std::vector<End> found;
  while (edges.size() < states.size()) {
    const RoundState from = states[edges.size()];
    auto& row = edges.emplace_back();
    for (const Throw dice : throws) {
      RoundState state = from;
      if (const ThrowEffect next = rules.advance(state, dice); next.ending) {
        auto end = std::ranges::find(found, *next.ending, &End::ending);
        if (end == found.end()) {
          end = found.insert(end, {.ending = *next.ending, .gain = next.gain});
        }
        end->totals |= 1U << dice.total();
        row[dice.index()] = {.target = static_cast<std::size_t>(end - found.begin()), .ends = true};
      } else {
        const auto [place, is_new] = places.try_emplace(state, states.size());
        if (is_new) {
          states.push_back(state);
        }
        row[dice.index()] = {.target = place->second};
      }
    }
  }
  ends = found;
  std::ranges::sort(ends, {}, &End::ending);
  for (auto& row : edges) {
    for (Edge& edge : row) {
      edge.target = edge.ends ? outcome_of(found[edge.target].ending) : edge.target;
    }
  }
}

std::size_t RoundGraph::outcome_of(const Ending& ending) const {
  return static_cast<std::size_t>(std::ranges::find(ends, ending, &End::ending) - ends.begin());
}

}  // namespace longrun::craps
