#include "games/lua/table_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "engine/support/text.hpp"
#include "games/lua/memory.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr std::size_t max_orders = 1000;
constexpr std::size_t max_spellings = 4096;
constexpr Money ample_bankroll = std::numeric_limits<Money>::max() / 2;

void write_layout(const Layout& layout, std::string& bytes) {
  write_number(layout.point, bytes);
  write_number(layout.stakes.size(), bytes);
  for (const Stake& stake : layout.stakes) {
    write_number(stake.bet, bytes);
    write_number(static_cast<std::uint64_t>(stake.amount), bytes);
    write_number(static_cast<std::uint64_t>(stake.commission), bytes);
    write_number(stake.progress, bytes);
  }
}

Layout read_layout(std::string_view& bytes) {
  Layout layout{.point = static_cast<std::uint8_t>(read_number(bytes))};
  for (std::uint64_t left = read_number(bytes); left > 0; --left) {
    layout.stakes.push_back({.bet = static_cast<BetId>(read_number(bytes)),
                             .amount = static_cast<Money>(read_number(bytes)),
                             .commission = static_cast<Money>(read_number(bytes)),
                             .progress = static_cast<std::uint16_t>(read_number(bytes))});
  }
  return layout;
}

Money profit_of(const Settlement& settled) {
  if (settled.stays_up || settled.wagered == 0) {
    return settled.result == Settlement::Result::push ? 0 : settled.returned;
  }
  return settled.returned - settled.wagered;
}

// Several stakes on one bet that end differently count by their sum.
void add_settlement(std::optional<BetOutcome>& outcome, const Settlement& settled) {
  using enum Settlement::Result;
  const Money profit = profit_of(settled);
  if (!outcome) {
    outcome = {.result = settled.result, .profit = profit};
    return;
  }
  outcome->profit += profit;
  if (outcome->result != settled.result) {
    const Settlement::Result by_sign = outcome->profit > 0 ? win : loss;
    outcome->result = outcome->profit == 0 ? push : by_sign;
  }
}

}  // namespace

void TableView::begin(const Situation& situation, std::string_view watched) {
  situation_ = &situation;
  layout_ = situation.layout;
  spent_ = 0;
  decision_ = {};
  watched_.clear();
  watched_before_.clear();
  while (!watched.empty()) {
    const auto bet = static_cast<BetId>(read_number(watched));
    watched_before_[bet] = read_layout(watched);
  }
}

Decision TableView::finish(std::string state) {
  for (const auto& [bet, layout] : watched_) {
    write_number(bet, state);
    write_layout(layout, state);
  }
  decision_.memory = std::move(state);
  return std::move(decision_);
}

BetId TableView::find_bet(std::string_view name) {
  if (const auto known = spellings_.find(name); known != spellings_.end()) {
    return known->second;
  }
  const BetId bet = table_.find_bet(name);
  if (spellings_.size() < max_spellings) {
    spellings_.emplace(name, bet);
  }
  return bet;
}

Money TableView::bankroll() {
  decision_.read_bankroll = true;
  return situation_->bankroll - spent_;
}

Money TableView::profit(BetId bet) {
  decision_.read_profit = true;
  return outcome(bet).value_or(BetOutcome{}).profit;
}

const TableResult* TableView::last_result() {
  decision_.read_last_result = true;
  return situation_->last_result ? &table_.results()[*situation_->last_result] : nullptr;
}

std::optional<BetOutcome> TableView::outcome(BetId bet) const {
  std::optional<BetOutcome> outcome;
  for (const Settlement& settled : situation_->settled) {
    if (settled.bet == bet) {
      add_settlement(outcome, settled);
    }
  }
  return outcome;
}

std::optional<BetOutcome> TableView::watch(BetId bet) {
  std::optional<BetOutcome> outcome;
  Layout paper;
  if (const auto before = watched_before_.find(bet); before != watched_before_.end() && last_result() != nullptr) {
    paper = before->second;
    for (const Settlement& settled : table_.resolve(paper, *situation_->last_result)) {
      add_settlement(outcome, settled);
    }
  }
  if (outcome || paper.stakes.empty()) {
    paper = {.point = layout_.point};
    if (const Money room = table_.room(paper, bet).value_or(0); room > 0) {
      // The whole room is an amount that the bet is sure to take.
      table_.carry_out(paper, {.bet = bet, .amount = room}, ample_bankroll);
    }
  }
  if (!paper.stakes.empty()) {
    watched_[bet] = std::move(paper);
  }
  return outcome;
}

Money TableView::stake(BetId bet, Money amount) {
  // Where there is no room at all, the house gives the reason.
  const Money cut = std::min(amount, table_.room(layout_, bet).value_or(amount));
  if (cut > 0) {
    give({.bet = bet, .amount = cut});
  }
  return cut;
}

void TableView::handle(Order::Action action, BetId bet) {
  if (layout_.amount_on(bet) > 0) {
    give({.action = action, .bet = bet});
  }
}

void TableView::take_part(BetId bet, Money amount) {
  if (amount >= layout_.amount_on(bet)) {
    handle(Order::Action::take, bet);
  } else if (amount > 0) {
    give({.action = Order::Action::take, .bet = bet, .amount = amount});
  }
}

void TableView::give(const Order& order) {
  if (decision_.orders.size() == max_orders) {
    throw InputError(
        fmt::format("more than {} orders in one call; look for a loop that never ends", with_commas(max_orders)));
  }
  const OrderResult reply = table_.carry_out(layout_, order, ample_bankroll);
  if (!reply.refusal.empty()) {
    const bool closed = order.action == Order::Action::bet && !table_.room(layout_, order.bet);
    const std::string& name = table_.bet_names()[order.bet];
    throw InputError(fmt::format("the house refuses this order for {}: {}{}", name, reply.refusal,
                                 closed ? fmt::format("; first ask whether game:room(\"{}\") > 0", name) : ""));
  }
  spent_ += reply.cost;
  decision_.orders.push_back(order);
}

}  // namespace longrun::lua
