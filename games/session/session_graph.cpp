#include "games/session/session_graph.hpp"

#include <algorithm>
#include <utility>

namespace longrun {
namespace {

// The limits grow by this much for each state that is allowed. By default they come to a few seconds and 300 MB.
constexpr std::uint64_t bytes_a_state = 300;
constexpr std::uint64_t work_a_state = 400;
// A limit on states alone that is below this leaves the other limits as they are.
constexpr std::uint64_t least_allowance = 1'000'000;
constexpr std::uint64_t work_a_link = 4;

}  // namespace

std::size_t SessionGraph::StateKeyHash::operator()(const StateKey& key) const {
  const std::uint64_t mixed =
      (static_cast<std::uint64_t>(key.second) + (key.first * 0x100000001b3)) * 0x9e3779b97f4a7c15;
  return mixed ^ (mixed >> 31U);
}

SessionGraph::SessionGraph(Player& player, const BettingTable& table, std::uint64_t max_states, std::stop_token stop)
    : player_(player), table_(table), machine_(as_machine(table)), max_states_(max_states), stop_(std::move(stop)) {
  if (machine_ != nullptr) {
    total_weight_ = machine_->distribution().total_weight;
  } else {
    for (const TableResult& result : table.results()) {
      total_weight_ += result.weight;
    }
  }
  number_of(player.start(), static_cast<std::uint32_t>(player.terms().max_shooters.value_or(0)));
}

std::uint64_t SessionGraph::max_bytes() const { return std::max(max_states_, least_allowance) * bytes_a_state; }

void SessionGraph::check_limits() {
  // A vector or a hash table may have as much room again as it fills.
  const std::size_t own_bytes = (links_.size() * 2 * sizeof(ChainLink)) +
                                (states_.size() * (sizeof(State) + (3 * sizeof(StateKey)))) +
                                (ends_.size() * 6 * sizeof(End));
  if (states_.size() > max_states_) {
    limit_reached_ = Limit::states;
  } else if (player_.bytes() + own_bytes > max_bytes()) {
    limit_reached_ = Limit::memory;
  } else if (player_.work() + (links_.size() * work_a_link) > std::max(max_states_, least_allowance) * work_a_state) {
    limit_reached_ = Limit::work;
  }
}

std::span<const ChainLink> SessionGraph::links(std::uint32_t state, bool is_last) {
  const std::size_t kind = is_last ? 1 : 0;
  if (states_[state].links[kind].count == 0 && limit_reached_ == Limit::none) {
    const Span found = find_links(State(states_[state]), is_last);
    states_[state].links[kind] = found;
    check_limits();
  }
  if (limit_reached_ != Limit::none || stop_.stop_requested()) {
    return {};
  }
  return std::span(links_).subspan(states_[state].links[kind].first, states_[state].links[kind].count);
}

bool SessionGraph::explore() {
  for (std::uint32_t state = 0; state < state_count(); ++state) {
    if (links(state, false).empty()) {
      return false;
    }
  }
  stop_ = {};
  return true;
}

SessionGraph::Span SessionGraph::find_links(const State& from, bool is_last) {
  const std::size_t first = links_.size();
  // The probabilities are weights until all are added up.
  if (machine_ != nullptr) {
    add_machine_links(from, is_last);
  } else {
    add_table_links(from, is_last);
  }
  for (ChainLink& link : std::span(links_).subspan(first)) {
    link.probability /= static_cast<double>(std::max<std::uint64_t>(total_weight_, 1));
  }
  return {.first = first, .count = links_.size() - first};
}

ChainLink SessionGraph::link_of(const State& from, TurnResult turn, bool is_last) {
  const bool passes_dice = from.shooters_left > 0 && player_.passes_dice(from.player_state, turn);
  const std::uint32_t shooters_left = from.shooters_left - (passes_dice ? 1 : 0);
  const PlayerState to = player_.step(from.player_state, turn, is_last || (passes_dice && shooters_left == 0));
  return {.target = number_of(to, shooters_left),
          .ends = to.ending != Ending::none,
          .reward = static_cast<double>(to.wagered)};
}

void SessionGraph::add_table_links(const State& from, bool is_last) {
  const auto first = static_cast<std::ptrdiff_t>(links_.size());
  const std::vector<Effect>& effects = player_.effects(from.player_state.position);
  for (std::size_t effect = 0; effect < effects.size(); ++effect) {
    for (const std::size_t result : effects[effect].results) {
      const std::uint64_t weight = table_.results()[result].weight;
      if (weight == 0) {
        continue;
      }
      const ChainLink link = link_of(from, {.result = result}, is_last);
      const auto same = std::find_if(links_.begin() + first, links_.end(), [&](const ChainLink& known) {
        return known.target == link.target && known.ends == link.ends && known.reward == link.reward;
      });
      // A seven-out and a point that is made can do the same to the bets, but not to the shooters.
      const bool stands_for_all = from.shooters_left == 0 && !player_.tells_apart(from.player_state.position, effect);
      (same == links_.end() ? links_.emplace_back(link) : *same).probability +=
          static_cast<double>(stands_for_all ? effects[effect].weight : weight);
      if (stands_for_all) {
        break;
      }
    }
  }
}

void SessionGraph::add_machine_links(const State& from, bool is_last) {
  const std::size_t first = links_.size();
  const Money on_table = from.player_state.on_table;
  for (const auto& [pay, weight, unstaked] : machine_->has_short_plays()
                                                 ? machine_->play_within(on_table, from.player_state.bankroll).pays
                                                 : machine_->distribution().pays) {
    const ChainLink link = link_of(from,
                                   {.result = machine_->result_of(pay),
                                    .paid = machine_->net_on(on_table, pay),
                                    .unstaked = machine_->net_on(on_table, unstaked)},
                                   is_last);
    // The pays are in order, so those that lead to one state, as with no stake, come together.
    if (links_.size() == first || links_.back().target != link.target || links_.back().ends != link.ends ||
        links_.back().reward != link.reward) {
      links_.push_back(link);
    }
    links_.back().probability += weight;
  }
}

std::uint32_t SessionGraph::number_of(const PlayerState& player_state, std::uint32_t shooters_left) {
  if (player_state.ending != Ending::none) {
    const auto [place, is_new] = end_numbers_.try_emplace({player_state.ending, player_state.bankroll},
                                                          static_cast<std::uint32_t>(ends_.size()));
    if (is_new) {
      ends_.push_back(place->first);
    }
    return place->second;
  }
  if (player_state.bankroll + player_state.on_table > session_money_limit) {
    limit_reached_ = Limit::money;
  }
  shooters_left = player_.is_closing(player_state) ? 0 : shooters_left;
  const auto [place, is_new] = state_numbers_.try_emplace(
      {(std::uint64_t{shooters_left} << 32U) | player_state.position, player_state.bankroll}, state_count());
  if (is_new) {
    states_.push_back({.player_state = player_state, .shooters_left = shooters_left});
  }
  return place->second;
}

}  // namespace longrun
