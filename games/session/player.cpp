#include "games/session/player.hpp"

#include <algorithm>

#include "games/session/machine_table.hpp"

namespace longrun {
namespace {

constexpr std::uint64_t any_value = UINT64_MAX;

}  // namespace

std::size_t Player::KeyHash::operator()(const Key& key) const {
  std::uint64_t hash = 0;
  for (const std::uint64_t part : key) {
    hash = (hash ^ part) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29U;
  }
  return hash;
}

Player::Player(const BettingTable& table, const Strategy& strategy, const SessionTerms& terms)
    : table_(table),
      terms_(terms),
      is_machine_(as_machine(table) != nullptr),
      goal_(terms.goal.value_or(never)),
      decider_(strategy.make_decider(table, terms)),
      transitions_(table) {}

PlayerState Player::start() {
  if (!start_) {
    const std::string memory = decider_->first_memory();
    start_ = moved(ask({.layout = Layout(), .bankroll = terms_.bankroll, .memory = memory}).move, terms_.bankroll, 0);
  }
  return *start_;
}

// Bets that were played out may have reached the goal, or taken the last unit.
Ending Player::final_ending(Ending reason, Money bankroll) const {
  if (bankroll >= goal_) {
    return Ending::goal;
  }
  return reason == Ending::out_of_rounds && bankroll < terms_.unit ? Ending::ruin : reason;
}

PlayerState Player::step_with_care(std::uint32_t from, std::size_t result, Money paid, Money bankroll, bool is_last) {
  const Position position = positions_[from];
  const std::size_t edge = edge_of(from, result);
  const Effect& effect = position.page->effects[edge - position.first_edge];
  const Money wagered = effect.wagered;
  const auto closed = [&](Ending reason) { return close(effect.after, effect.settled, reason); };
  if (position.closing != Ending::none) {
    if (edges_[edge].needed == never) {
      const Move move = closed(position.closing);
      edges_[edge].move = move;
      edges_[edge].needed = 0;
    }
    return moved(edges_[edge].move, bankroll, wagered);
  }
  if (bankroll >= goal_) {
    return moved(closed(Ending::goal), bankroll, wagered);
  }
  // With nothing on the table, even the last round may show the player to be ruined.
  if (!is_last || effect.after.stakes.empty()) {
    if (const Move move = remembered_move(from, result, paid, bankroll); !is_last || move.ending != Ending::none) {
      return moved(move, bankroll, wagered);
    }
    // The strategy could go on, so this is no ruin even with less than a unit.
    return {.ending = Ending::out_of_rounds, .bankroll = bankroll, .wagered = wagered};
  }
  return moved(closed(Ending::out_of_rounds), bankroll, wagered);
}

Player::Move Player::remembered_move(std::uint32_t from, std::size_t result, Money paid, Money bankroll) {
  const std::size_t index = edge_of(from, result);
  if (bankroll >= edges_[index].needed) {
    return edges_[index].move;
  }
  const auto key = [&](bool by_bankroll) {
    const std::uint64_t by_result = edges_[index].reads_result ? result : any_value;
    return Key{index, edges_[index].reads_pay ? (static_cast<std::uint64_t>(paid) << 8U) | result : by_result,
               by_bankroll ? static_cast<std::uint64_t>(bankroll) : any_value};
  };
  if (const auto general = answers_.find(key(false)); general != answers_.end() && bankroll >= general->second.needed) {
    return general->second.move;
  }
  if (const auto special = answers_.find(key(true)); special != answers_.end()) {
    return special->second.move;
  }
  const Position position = positions_[from];
  const Effect& effect = position.page->effects[index - position.first_edge];
  std::vector<Settlement> settled = effect.settled;
  if (!settled.empty()) {
    settled.front().returned += paid;
  }
  const Answer answer = ask({.layout = effect.after,
                             .settled = settled,
                             .last_result = result,
                             .bankroll = bankroll,
                             .memory = *position.memory});
  Edge& edge = edges_[index];
  edge.reads_result = edge.reads_result || answer.read_result;
  edge.reads_pay = edge.reads_pay || answer.read_pay;
  if (edge.reads_result || edge.reads_pay || answer.read_bankroll) {
    answers_[key(answer.read_bankroll)] = answer;
  } else {
    edge.move = answer.move;
    edge.needed = answer.needed;
  }
  return answer.move;
}

Player::Answer Player::ask(const Situation& situation) {
  const Money least_stake = table_.limits().min_bet;
  if (situation.layout.stakes.empty() && situation.bankroll < least_stake) {
    return {.move = {.ending = Ending::ruin}, .read_bankroll = true};
  }
  const Decision decision = decider_->decide(situation);
  work_ += decision.work;
  Answer answer{.needed = situation.layout.stakes.empty() ? least_stake : 0,
                .read_bankroll = decision.read_bankroll,
                .read_result = decision.read_last_result,
                .read_pay = decision.read_profit && is_machine_};
  Layout layout = situation.layout;
  Money cost = 0;
  bool fell_short = false;
  for (const Order& order : decision.orders) {
    const OrderResult reply = table_.carry_out(layout, order, situation.bankroll - cost);
    fell_short = fell_short || reply.unaffordable;
    cost += reply.cost;
    answer.needed = std::max(answer.needed, cost);
  }
  answer.read_bankroll = answer.read_bankroll || fell_short;
  if (decision.quits) {
    answer.move = close(layout, {}, Ending::quit);
  } else if (fell_short && layout.stakes.empty()) {
    answer.move = {.ending = Ending::ruin};
  } else {
    const auto [memory, is_new] = memories_.insert(decision.memory);
    memory_bytes_ += is_new ? memory->size() + (3 * sizeof(std::string)) : 0;
    answer.move = {.position = position_of(layout, &*memory, Ending::none), .on_table = layout.money()};
  }
  answer.move.cost += cost;
  return answer;
}

// A winning bet that stayed up would be a new bet, and one that is called off would never be settled.
Player::Move Player::close(Layout layout, std::span<const Settlement> settled, Ending reason) {
  Move move;
  for (const Settlement& settlement : settled) {
    move.cost += settlement.stays_up
                     ? table_.carry_out(layout, {.action = Order::Action::take, .bet = settlement.bet}, 0).cost
                     : 0;
  }
  for (const Stake& stake : std::vector(layout.stakes)) {
    if (stake.call == Call::off) {
      table_.carry_out(layout, {.action = Order::Action::on, .bet = stake.bet}, 0);
    }
  }
  if (layout.stakes.empty()) {
    move.ending = reason;
  } else {
    move.position = position_of(layout, nullptr, reason);
    move.on_table = layout.money();
  }
  return move;
}

std::uint32_t Player::position_of(const Layout& layout, const std::string* memory, Ending closing) {
  const Transitions& page = transitions_.page(layout);
  const Key key{reinterpret_cast<std::uintptr_t>(&page), reinterpret_cast<std::uintptr_t>(memory),
                static_cast<std::uint64_t>(closing)};
  const auto [place, is_new] = position_numbers_.try_emplace(key, static_cast<std::uint32_t>(positions_.size()));
  if (is_new) {
    positions_.push_back({.first_edge = edges_.size(), .page = &page, .memory = memory, .closing = closing});
    effect_numbers_.insert(effect_numbers_.end(), page.effect_of.begin(), page.effect_of.end());
    for (const Effect& effect : page.effects) {
      edges_.push_back({.returned = effect.returned, .wagered = effect.wagered});
    }
  }
  return place->second;
}

bool Player::is_stuck(const PlayerState& player_state) {
  constexpr std::size_t max_positions_searched = 64;
  if (is_machine_ && player_state.on_table > 0) {
    return false;
  }
  std::vector<PlayerState> reached{player_state};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (std::size_t result = 0; result < table_.results().size(); ++result) {
      const PlayerState next =
          table_.results()[result].weight > 0 ? step(reached[i], {.result = result}, false) : player_state;
      if (next.ending != Ending::none || next.bankroll != player_state.bankroll ||
          next.on_table != player_state.on_table || next.wagered != 0 || reached.size() > max_positions_searched) {
        return false;
      }
      if (std::ranges::find(reached, next.position, &PlayerState::position) == reached.end()) {
        reached.push_back(next);
      }
    }
  }
  return true;
}

std::size_t Player::bytes() const {
  return transitions_.bytes() + memory_bytes_ + (edges_.size() * sizeof(Edge)) + effect_numbers_.size() +
         (positions_.size() * (sizeof(Position) + (3 * sizeof(Key)))) +
         (answers_.size() * 2 * (sizeof(Key) + sizeof(Answer)));
}

void Player::forget_all_but(PlayerState& player_state) {
  const bool goes_on = player_state.ending == Ending::none;
  const Position kept = goes_on ? positions_[player_state.position] : Position();
  const Layout layout = goes_on ? kept.page->layout : Layout();
  const std::string memory = kept.memory != nullptr ? *kept.memory : "";
  transitions_ = TransitionCache(table_);
  memories_.clear();
  memory_bytes_ = 0;
  positions_.clear();
  edges_.clear();
  effect_numbers_.clear();
  position_numbers_.clear();
  answers_.clear();
  start_.reset();
  if (goes_on) {
    player_state.position =
        position_of(layout, kept.memory != nullptr ? &*memories_.insert(memory).first : nullptr, kept.closing);
  }
}

}  // namespace longrun
