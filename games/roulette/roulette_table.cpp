#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "games/roulette/board.hpp"
#include "games/roulette/roulette.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::roulette {
namespace {

auto find_roulette_stake(std::vector<Stake>& stakes, BetId bet, std::uint16_t progress) {
  return std::ranges::find_if(stakes,
                              [&](const Stake& stake) { return stake.bet == bet && stake.progress == progress; });
}

void add_roulette_stake(std::vector<Stake>& stakes, const Stake& stake) {
  if (const auto found = find_roulette_stake(stakes, stake.bet, stake.progress); found != stakes.end()) {
    found->amount += stake.amount;
  } else {
    stakes.push_back(stake);
  }
  std::ranges::sort(stakes);
}

class RouletteTable final : public BettingTable {
 public:
  explicit RouletteTable(std::shared_ptr<const Rules> rules)
      : rules_(std::move(rules)), names_(rules_->board.bet_names()) {
    for (std::size_t bin = 0; bin < rules_->wheel.bin_count(); ++bin) {
      results_.push_back(
          {.name = bin_name(bin), .numbers = {static_cast<int>(bin)}, .weight = rules_->wheel.weights()[bin]});
    }
  }

  [[nodiscard]] const std::vector<std::string>& bet_names() const override { return names_; }
  [[nodiscard]] BetId find_bet(std::string_view name) const override {
    return static_cast<BetId>(roulette::find_bet(rules_->board, name));
  }
  [[nodiscard]] const TableLimits& limits() const override { return rules_->limits; }
  [[nodiscard]] bool settles_at_once() const override { return rules_->even_money != EvenMoney::prison; }

  [[nodiscard]] std::string_view kind() const override { return "roulette"; }
  [[nodiscard]] TurnKind turn_kind() const override { return TurnKind::spin; }
  [[nodiscard]] const std::vector<TableResult>& results() const override { return results_; }
  [[nodiscard]] std::size_t find_result(const std::vector<std::string>& words) const override {
    if (words.size() != 1) {
      throw InputError("a spin lands in one bin, as in 'spin 17'");
    }
    return rules_->wheel.find_bin(words.front());
  }
  std::size_t draw_result(Draws& draws) const override { return rules_->wheel.spin(draws); }

  // A called bet is held to the limit as a whole, and so is each spot that it puts chips on.
  [[nodiscard]] std::optional<Money> room(const Layout& layout, BetId bet) const override {
    const Money chips = bet_of(bet).chips();
    Money units = (limits().max_bet - layout.amount_on(bet)) / chips;
    for (const Piece& piece : bet_of(bet).pieces) {
      units = std::min(units, (limits().max_bet - money_on_spot(layout, piece.spot)) / piece.chips);
    }
    return std::max<Money>(units, 0) * chips;
  }

  OrderResult carry_out(Layout& layout, const Order& order, Money bankroll) const override {
    if (order.action == Order::Action::bet) {
      return put_up(layout, order, bankroll);
    }
    if (order.action == Order::Action::take) {
      return take_down(layout, order);
    }
    return {.refusal = "a roulette bet always works, and cannot be called on or off"};
  }

  std::vector<Settlement> resolve(Layout& layout, std::size_t result) const override {
    std::vector<Settlement> settled;
    for (const Stake& stake : std::exchange(layout.stakes, {})) {
      const SpinEffect effect = rules_->effect(bet_of(stake.bet), result, stake.progress == prison_progress);
      if (effect.kind == SpinEffect::Kind::imprisoned) {
        add_roulette_stake(layout.stakes, {.bet = stake.bet, .amount = stake.amount, .progress = prison_progress});
      } else {
        settled.push_back(settle(stake, effect));
      }
    }
    return settled;
  }

 private:
  [[nodiscard]] const Bet& bet_of(BetId bet) const { return rules_->board.bets().at(bet); }

  [[nodiscard]] Money money_on_spot(const Layout& layout, std::size_t spot) const {
    Money total = 0;
    for (const Stake& stake : layout.stakes) {
      const Bet& bet = bet_of(stake.bet);
      for (const Piece& piece : bet.pieces) {
        total += piece.spot == spot ? stake.amount / bet.chips() * piece.chips : 0;
      }
    }
    return total;
  }

  OrderResult put_up(Layout& layout, const Order& order, Money bankroll) const {
    const Bet& bet = bet_of(order.bet);
    if (order.amount <= 0) {
      return {.refusal = "a bet must be at least 1"};
    }
    if (order.amount % bet.chips() != 0) {
      return {.refusal =
                  fmt::format("{} is {} equal chips, so bet a multiple of {}", bet.name, bet.chips(), bet.chips())};
    }
    if (const Money most = room(layout, order.bet).value_or(0); order.amount > most) {
      return {.refusal =
                  fmt::format("the most on a spot is {}, so {} has room for {}", limits().max_bet, bet.name, most)};
    }
    if (layout.amount_on(order.bet) + order.amount < limits().min_bet) {
      return {.refusal = fmt::format("the least on a spot is {}", limits().min_bet)};
    }
    if (order.amount > bankroll) {
      return {.refusal = fmt::format("it costs {}, and the bankroll is {}", order.amount, bankroll),
              .unaffordable = true};
    }
    add_roulette_stake(layout.stakes, {.bet = order.bet, .amount = order.amount});
    return {.cost = order.amount};
  }

  OrderResult take_down(Layout& layout, const Order& order) const {
    const BetId bet = order.bet;
    const auto stake = find_roulette_stake(layout.stakes, bet, 0);
    if (stake == layout.stakes.end()) {
      return {.refusal = layout.amount_on(bet) > 0 ? "a bet in prison cannot be taken down"
                                                   : "there is no bet on " + names_.at(bet)};
    }
    const Money amount = order.amount > 0 ? order.amount : stake->amount;
    if (amount > stake->amount) {
      return {.refusal = fmt::format("{} has only {} that can come down", names_.at(bet), stake->amount)};
    }
    if (const Money chips = bet_of(bet).chips(); amount % chips != 0) {
      return {.refusal = fmt::format("{} is {} equal chips, so take a multiple of {}", names_.at(bet), chips, chips)};
    }
    if (amount < stake->amount && layout.amount_on(bet) - amount < limits().min_bet) {
      return {.refusal = fmt::format("the least on a spot is {}", limits().min_bet)};
    }
    stake->amount -= amount;
    if (stake->amount == 0) {
      layout.stakes.erase(stake);
    }
    std::ranges::sort(layout.stakes);
    return {.cost = -amount};
  }

  [[nodiscard]] Settlement settle(const Stake& stake, const SpinEffect& effect) const {
    const Money unit = stake.amount / bet_of(stake.bet).chips();
    const Money payout = effect.kind == SpinEffect::Kind::halved ? stake.amount / 2 : unit * effect.chips_won;
    Settlement settlement{.bet = stake.bet,
                          .wagered = stake.amount,
                          .returned = (unit * effect.chips_kept) + payout - (payout % limits().chip)};
    if (effect.kind == SpinEffect::Kind::won) {
      settlement.result = Settlement::Result::win;
    } else if (effect.kind == SpinEffect::Kind::freed) {
      settlement.result = Settlement::Result::push;
    }
    return settlement;
  }

  std::shared_ptr<const Rules> rules_;
  std::vector<std::string> names_;
  std::vector<TableResult> results_;
};

}  // namespace

std::shared_ptr<const BettingTable> make_table(std::shared_ptr<const Rules> rules) {
  return std::make_shared<RouletteTable>(std::move(rules));
}

}  // namespace longrun::roulette
