#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/craps/bet_rules.hpp"
#include "games/craps/craps.hpp"
#include "games/table/money.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun::craps {
namespace {

// `amount` times `rate`, in whole chips.
Money in_chips(Money amount, Rate rate, Money chip, Commission::Rounding rounding = Commission::Rounding::down) {
  const Uint128 value = static_cast<Uint128>(amount) * static_cast<Uint128>(rate.numerator());
  const Uint128 unit = static_cast<Uint128>(rate.denominator()) * static_cast<Uint128>(chip);
  const std::array<Uint128, 3> allowance{unit / 2, 0, unit - 1};
  return static_cast<Money>((value + allowance.at(static_cast<std::size_t>(rounding))) / unit) * chip;
}

class CrapsTable final : public BettingTable {
 public:
  explicit CrapsTable(HouseRules rules) : rules_(std::move(rules)), bets_(rules_) {
    for (const Throw dice : throws) {
      results_.push_back({.name = fmt::format("{} {}", dice.low, dice.high),
                          .numbers = {static_cast<int>(dice.low), static_cast<int>(dice.high)},
                          .weight = rules_.dice.weight(dice),
                          .total = dice.low + dice.high});
    }
  }

  [[nodiscard]] const std::vector<std::string>& bet_names() const override { return bets_.names(); }
  [[nodiscard]] BetId find_bet(std::string_view name) const override { return bets_.find(name); }
  [[nodiscard]] const TableLimits& limits() const override { return rules_.limits; }
  [[nodiscard]] std::string_view kind() const override { return "craps"; }
  [[nodiscard]] TurnKind turn_kind() const override { return TurnKind::roll; }
  [[nodiscard]] const std::vector<TableResult>& results() const override { return results_; }

  [[nodiscard]] std::size_t find_result(const std::vector<std::string>& words) const override {
    const auto is_face = [](const std::string& word) { return word.size() == 1 && word[0] >= '1' && word[0] <= '6'; };
    if (words.size() != 2 || !std::ranges::all_of(words, is_face)) {
      throw InputError(fmt::format("{} is not a throw; give two dice from 1 to 6, as in 'roll 3 4'",
                                   in_quotes(fmt::format("{}", fmt::join(words, " ")))));
    }
    return throw_of(static_cast<unsigned>(words[0][0] - '0'), static_cast<unsigned>(words[1][0] - '0')).index();
  }

  std::size_t draw_result(Draws& draws) const override {
    const unsigned first = rules_.dice.first.roll(draws);
    return throw_of(first, rules_.dice.second.roll(draws)).index();
  }

  [[nodiscard]] std::optional<Money> room(const Layout& layout, BetId bet) const override {
    if (!why_not(layout, bet).empty()) {
      return std::nullopt;
    }
    const Money most = std::min(rules_.limits.max_bet, odds_limit(layout, bets_.at(bet)));
    return most < rules_.limits.min_bet ? 0 : std::max<Money>(0, most - held(layout, bets_.at(bet), 0));
  }

  OrderResult carry_out(Layout& layout, const Order& order, Money bankroll) const override {
    if (order.action == Order::Action::bet) {
      return add(layout, order, bankroll);
    }
    if (layout.amount_on(order.bet) == 0) {
      return refuse(order.bet, "has nothing on it");
    }
    return order.action == Order::Action::take ? take(layout, order) : call(layout, order);
  }

  std::vector<Settlement> resolve(Layout& layout, std::size_t result) const override {
    const Throw dice = throws.at(result);
    std::vector<Settlement> settlements;
    for (Stake& stake : layout.stakes) {
      const ThrowEffect next = step(rules_, bets_.at(stake.bet),
                                    {.point = layout.point, .progress = stake.progress, .call = stake.call}, dice);
      stake.progress = next.progress;
      if (next.ending && !settlements.emplace_back(settle(stake, next)).stays_up) {
        stake.amount = 0;
      }
    }
    std::erase_if(layout.stakes, [](const Stake& stake) { return stake.amount == 0; });
    std::ranges::sort(layout.stakes);
    layout.point = static_cast<std::uint8_t>(next_point(rules_, layout.point, dice.total()));
    return settlements;
  }

  [[nodiscard]] bool passes_dice(const Layout& before, std::size_t result) const override {
    return before.point != come_out && throws.at(result).total() == 7;
  }

 private:
  [[nodiscard]] OrderResult refuse(BetId bet, std::string_view reason) const {
    return {.refusal = fmt::format("{} {}", bets_.names().at(bet), reason)};
  }

  [[nodiscard]] Money held(const Layout& layout, Bet bet, unsigned progress) const {
    const auto found = std::ranges::find_if(
        layout.stakes, [&](const Stake& stake) { return bets_.at(stake.bet) == bet && stake.progress == progress; });
    return found == layout.stakes.end() ? 0 : found->amount;
  }

  // The flat bet that these odds stand on.
  [[nodiscard]] Money flat_under(const Layout& layout, Bet odds) const {
    switch (odds.kind) {
      case Kind::pass_odds:
        return held(layout, {.kind = Kind::pass}, layout.point);
      case Kind::dont_pass_odds:
        return held(layout, {.kind = Kind::dont_pass}, layout.point);
      case Kind::come_odds:
        return held(layout, {.kind = Kind::come}, odds.number) +
               held(layout, {.kind = Kind::put, .number = odds.number}, 0);
      default:
        return held(layout, {.kind = Kind::dont_come}, odds.number);
    }
  }

  [[nodiscard]] Money odds_limit(const Layout& layout, Bet bet) const {
    if (!is_odds(bet.kind)) {
      return max_money;
    }
    const ByNumber<std::int64_t>& multiples = is_dont(bet.kind) ? rules_.lay_odds : rules_.odds;
    return flat_under(layout, bet) * multiples.at(bet.number == 0 ? layout.point : bet.number);
  }

  [[nodiscard]] std::string_view why_not(const Layout& layout, BetId id) const {
    const Bet bet = bets_.at(id);
    if (const std::string_view reason = why_closed(rules_, bet, layout.point); !reason.empty()) {
      return reason;
    }
    if (is_odds(bet.kind) && flat_under(layout, bet) == 0) {
      return "needs its flat bet on that point";
    }
    if (bet.kind >= Kind::fire && layout.amount_on(id) > held(layout, bet, 0)) {
      return "is under way, and cannot be added to";
    }
    const auto opposes = [&](const Stake& stake) {
      const Kind other = bets_.at(stake.bet).kind;
      return is_line(other) && is_dont(other) != is_dont(bet.kind);
    };
    if (is_line(bet.kind) && !rules_.both_sides && std::ranges::any_of(layout.stakes, opposes)) {
      return "cannot stand with a bet on the other side in this house";
    }
    return "";
  }

  [[nodiscard]] Money commission_on(Bet bet, Money amount) const {
    const Charge charge = charge_on(rules_, bet);
    if (charge.rate == 0) {
      return 0;
    }
    const Money chip = rules_.limits.chip;
    return in_chips(charge.of_win ? in_chips(amount, charge.win, chip) : amount, charge.rate, chip,
                    rules_.commission.rounding);
  }

  OrderResult add(Layout& layout, const Order& order, Money bankroll) const {
    const Bet bet = bets_.at(order.bet);
    if (const std::string_view reason = why_not(layout, order.bet); !reason.empty()) {
      return refuse(order.bet, reason);
    }
    const Money before = held(layout, bet, 0);
    if (order.amount <= 0) {
      return refuse(order.bet, "needs a stake above 0");
    }
    if (order.amount > rules_.limits.max_bet - before) {
      return refuse(order.bet, "may hold at most the table's maximum of " + show_money(rules_.limits.max_bet));
    }
    const Money total = before + order.amount;
    if (const Money most = odds_limit(layout, bet); total > most) {
      return refuse(order.bet, fmt::format("may hold at most {} on a flat bet of {}", show_money(most),
                                           show_money(flat_under(layout, bet))));
    }
    if (total < rules_.limits.min_bet) {
      return refuse(order.bet, "must hold at least the table's minimum of " + show_money(rules_.limits.min_bet));
    }
    // Commission is reckoned on the whole spot, so that betting in small steps cannot round it away.
    const Money commission = rules_.commission.up_front ? commission_on(bet, total) - commission_on(bet, before) : 0;
    const Money cost = order.amount + commission;
    if (cost > bankroll) {
      OrderResult reply =
          refuse(order.bet, fmt::format("costs {}, and the bankroll is {}", show_money(cost), show_money(bankroll)));
      reply.unaffordable = true;
      return reply;
    }
    auto spot = std::ranges::find_if(layout.stakes,
                                     [&](const Stake& stake) { return stake.bet == order.bet && stake.progress == 0; });
    if (spot == layout.stakes.end()) {
      spot = layout.stakes.insert(spot, {.bet = order.bet});
    }
    spot->amount = total;
    spot->commission += commission;
    std::ranges::sort(layout.stakes);
    return {.cost = cost};
  }

  [[nodiscard]] bool is_contract(const Stake& stake, unsigned point) const {
    const Kind kind = bets_.at(stake.bet).kind;
    return kind == Kind::put || (kind == Kind::fire && point != come_out) || (stake.progress != 0 && !is_dont(kind));
  }

  // It returns what goes back to the bankroll.
  Money reduce(Stake& stake, Money left) const {
    const Money commission = std::min(stake.commission, commission_on(bets_.at(stake.bet), left));
    const Money returned = stake.amount - left + (rules_.commission.refunded ? stake.commission - commission : 0);
    stake.amount = left;
    stake.commission = commission;
    return returned;
  }

  [[nodiscard]] std::string why_not_part(const std::vector<Stake*>& stakes, Money part) const {
    if (stakes.size() > 1) {
      return "stands in several places, so it can only come down whole";
    }
    const Money left = stakes.front()->amount - part;
    if (left < 0) {
      return fmt::format("has only {} that can come down", show_money(stakes.front()->amount));
    }
    return left > 0 && left < rules_.limits.min_bet
               ? "must keep at least the table's minimum of " + show_money(rules_.limits.min_bet)
               : "";
  }

  OrderResult take(Layout& layout, const Order& order) const {
    std::vector<Stake*> chosen;
    for (Stake& stake : layout.stakes) {
      if (stake.bet == order.bet && !is_contract(stake, layout.point)) {
        chosen.push_back(&stake);
      }
    }
    if (chosen.empty()) {
      return refuse(order.bet, "is a contract bet, which stays until it is settled");
    }
    if (const std::string reason = order.amount > 0 ? why_not_part(chosen, order.amount) : ""; !reason.empty()) {
      return refuse(order.bet, reason);
    }
    Money returned = 0;
    for (Stake* stake : chosen) {
      returned += reduce(*stake, order.amount > 0 ? stake->amount - order.amount : 0);
    }
    for (Stake& stake : layout.stakes) {
      if (const Money most = odds_limit(layout, bets_.at(stake.bet)); stake.amount > most) {
        returned += reduce(stake, most < rules_.limits.min_bet ? 0 : most);
      }
    }
    std::erase_if(layout.stakes, [](const Stake& stake) { return stake.amount == 0; });
    std::ranges::sort(layout.stakes);
    return {.cost = -returned};
  }

  OrderResult call(Layout& layout, const Order& order) const {
    const Kind kind = bets_.at(order.bet).kind;
    if (!can_be_off(kind)) {
      return refuse(order.bet, "always works, and cannot be called on or off");
    }
    // Calling on a bet that always works anyway leaves no mark, so that like tables stay equal.
    const Call on = rules_.off_on_come_out.contains(kind) ? Call::on : Call::house;
    std::ranges::find(layout.stakes, order.bet, &Stake::bet)->call = order.action == Order::Action::on ? on : Call::off;
    return {};
  }

  [[nodiscard]] Settlement settle(const Stake& stake, const ThrowEffect& last) const {
    using Result = Settlement::Result;
    const Bet bet = bets_.at(stake.bet);
    const Money wagered = last.ending->cause == Ending::Cause::off ? 0 : stake.amount + stake.commission;
    if (last.gain == 0) {
      return {.bet = stake.bet, .result = Result::push, .wagered = wagered, .returned = stake.amount};
    }
    if (last.gain.numerator() < 0) {
      const Rate left(last.gain.denominator() + last.gain.numerator(), last.gain.denominator());
      return {.bet = stake.bet, .wagered = wagered, .returned = in_chips(stake.amount, left, rules_.limits.chip)};
    }
    const Money gross = in_chips(stake.amount, last.gain, rules_.limits.chip);
    const Money win = gross - (rules_.commission.up_front ? 0 : std::min(gross, commission_on(bet, stake.amount)));
    // A bet that stays up pays its next commission out of the win.
    const bool stays_up = rules_.stays_up.contains(bet.kind) && win >= stake.commission;
    return {.bet = stake.bet,
            .result = Result::win,
            .wagered = wagered,
            .returned = stays_up ? win - stake.commission : win + stake.amount,
            .stays_up = stays_up};
  }

  HouseRules rules_;
  BetList bets_;
  std::vector<TableResult> results_;
};

}  // namespace

std::shared_ptr<const BettingTable> make_table(const HouseRules& rules) { return std::make_shared<CrapsTable>(rules); }

}  // namespace longrun::craps
