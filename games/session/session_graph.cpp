#include "games/session/session_graph.hpp"

#include <algorithm>

namespace longrun {
namespace {

// Allowances for each state of the limit, which keep a script with a vast state from taking all memory or time.
constexpr std::size_t bytes_a_state = 1500;
constexpr std::size_t decisions_a_state = 8;

}  // namespace

std::size_t SessionGraph::StateKeyHash::operator()(const StateKey& key) const {
  const std::uint64_t mixed =
      (static_cast<std::uint64_t>(key.second) + (key.first * 0x100000001b3)) * 0x9e3779b97f4a7c15;
  return mixed ^ (mixed >> 31U);
}

SessionGraph::SessionGraph(Player& player, const BettingTable& table, std::uint64_t max_states,
                           const std::atomic<bool>* stop)
    : player_(player), table_(table), max_states_(max_states), stop_(stop) {
  for (const TableResult& result : table.results()) {
    total_weight_ += result.weight;
  }
  number_of(player.start());
}

std::span<const ChainLink> SessionGraph::links(std::uint32_t state, bool is_last) {
  const std::size_t kind = is_last ? 1 : 0;
  if (states_[state].links[kind].count == 0 && !is_too_large_) {
    const Span found = find_links(PlayerState(states_[state].player_state), is_last);
    states_[state].links[kind] = found;
    const std::uint64_t allowance = std::max<std::uint64_t>(max_states_, 100'000);
    is_too_large_ = is_too_large_ || states_.size() > max_states_ ||
                    player_.decisions_made() > allowance * decisions_a_state ||
                    player_.bytes() + (links_.size() * sizeof(ChainLink)) > allowance * bytes_a_state;
  }
  if (is_too_large_ || (stop_ != nullptr && stop_->load(std::memory_order_relaxed))) {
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
  stop_ = nullptr;
  return true;
}

SessionGraph::Span SessionGraph::find_links(const PlayerState& from, bool is_last) {
  const std::size_t first = links_.size();
  // The probabilities are weights until all are added up.
  const auto add = [&](const PlayerState& to, std::uint64_t weight) {
    const ChainLink link{
        .target = number_of(to), .ends = to.ending != Ending::none, .reward = static_cast<double>(to.wagered)};
    const auto same =
        std::find_if(links_.begin() + static_cast<std::ptrdiff_t>(first), links_.end(), [&](const ChainLink& known) {
          return known.target == link.target && known.ends == link.ends && known.reward == link.reward;
        });
    (same == links_.end() ? links_.emplace_back(link) : *same).probability += static_cast<double>(weight);
  };
  const std::vector<Effect>& effects = player_.effects(from.position);
  for (std::size_t effect = 0; effect < effects.size(); ++effect) {
    for (const std::size_t result : effects[effect].results) {
      if (const std::uint64_t weight = table_.results()[result].weight; weight > 0) {
        const PlayerState to = player_.step(from, result, is_last);
        const bool stands_for_all = !player_.tells_apart(from.position, effect);
        add(to, stands_for_all ? effects[effect].weight : weight);
        if (stands_for_all) {
          break;
        }
      }
    }
  }
  for (ChainLink& link : std::span(links_).subspan(first)) {
    link.probability /= static_cast<double>(total_weight_);
  }
  return {.first = first, .count = links_.size() - first};
}

std::uint32_t SessionGraph::number_of(const PlayerState& player_state) {
  if (player_state.ending != Ending::none) {
    const auto [place, is_new] = end_numbers_.try_emplace({player_state.ending, player_state.bankroll},
                                                          static_cast<std::uint32_t>(ends_.size()));
    if (is_new) {
      ends_.push_back(place->first);
    }
    return place->second;
  }
  is_too_large_ = is_too_large_ || player_state.bankroll + player_state.on_table > session_money_limit;
  const auto [place, is_new] =
      state_numbers_.try_emplace({player_state.position, player_state.bankroll}, state_count());
  if (is_new) {
    states_.push_back({.player_state = player_state});
  }
  return place->second;
}

}  // namespace longrun
