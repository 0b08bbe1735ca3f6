#include "games/craps/bet_rules.hpp"

#include <bit>
#include <initializer_list>

namespace longrun::craps {
namespace {

using Cause = Ending::Cause;

constexpr Rate lost = -1;
constexpr unsigned max_fire_points = 6;
constexpr unsigned small_numbers = 0b0'0000'0111'1100;
constexpr unsigned tall_numbers = 0b1'1111'0000'0000;

ThrowEffect settled(Cause cause, unsigned number, bool missed, Rate gain) {
  return {.ending = Ending{.cause = cause, .number = number, .missed = missed}, .gain = gain};
}

ThrowEffect player_state_at(unsigned progress) { return {.progress = static_cast<std::uint16_t>(progress)}; }

Rate pay_or_loss(Rate pay) { return pay == 0 ? lost : pay; }

bool is_craps(unsigned total) { return total == 2 || total == 3 || total == 12; }

// True odds are those of fair dice, whatever dice are thrown.
std::int64_t ways_to_throw(unsigned total) { return total < 7 ? total - 1 : 13 - total; }
Rate odds_against(unsigned number) { return {ways_to_throw(7), ways_to_throw(number)}; }
Rate odds_on(unsigned number) { return {ways_to_throw(number), ways_to_throw(7)}; }

// A number against the 7.
ThrowEffect race(Cause cause, unsigned number, unsigned total, Rate if_made, Rate if_missed) {
  if (total == number || total == 7) {
    return settled(cause, number, total == 7, total == 7 ? if_missed : if_made);
  }
  return {};
}

ThrowEffect line_step(const HouseRules& rules, bool dont, unsigned own_point, unsigned total) {
  const Rate with_shooter = dont ? lost : 1;
  const Rate against_shooter = dont ? 1 : lost;
  if (own_point != come_out) {
    const ThrowEffect decided = race(Cause::point, own_point, total, with_shooter, against_shooter);
    return decided.ending ? decided : player_state_at(own_point);
  }
  if (dont && total == rules.bar) {
    return settled(Cause::barred, 0, false, 0);
  }
  if (rules.is_point(total)) {
    return player_state_at(total);
  }
  return is_craps(total) ? settled(Cause::craps, 0, false, against_shooter)
                         : settled(Cause::natural, 0, false, with_shooter);
}

ThrowEffect odds_step(bool dont, unsigned number, bool works, unsigned total) {
  const ThrowEffect decided = dont ? race(Cause::point, number, total, lost, odds_on(number))
                                   : race(Cause::point, number, total, odds_against(number), lost);
  return decided.ending && !works ? settled(Cause::off, 0, false, 0) : decided;
}

ThrowEffect hard_way_step(Rate pay, unsigned number, Throw dice) {
  if (dice.total() != number) {
    return race(Cause::race, number, dice.total(), lost, lost);
  }
  return dice.is_pair() ? settled(Cause::hard_way, number, false, pay) : settled(Cause::easy_way, number, false, lost);
}

// What a bet on totals pays on this one, or 0.
Rate one_roll_pay(const Pays& pays, Kind kind, unsigned total) {
  const auto on = [](bool wins, Rate pay) { return wins ? pay : 0; };
  switch (kind) {
    case Kind::any_seven:
      return on(total == 7, pays.any_seven);
    case Kind::any_craps:
      return on(is_craps(total), pays.any_craps);
    case Kind::two:
      return on(total == 2, pays.two);
    case Kind::three:
      return on(total == 3, pays.three);
    case Kind::eleven:
      return on(total == 11, pays.eleven);
    case Kind::twelve:
      return on(total == 12, pays.twelve);
    default:
      return pays.field[total];
  }
}

// The stake is shared equally among parts, of which at most one can win.
ThrowEffect one_roll_step(const Pays& pays, std::initializer_list<Kind> parts, unsigned total) {
  const auto count = static_cast<std::int64_t>(parts.size());
  for (const Kind part : parts) {
    if (const Rate pay = one_roll_pay(pays, part, total); pay != 0) {
      return settled(Cause::one_roll, total, false,
                     {pay.numerator() - ((count - 1) * pay.denominator()), count * pay.denominator()});
    }
  }
  return settled(Cause::one_roll, highest_total + 1, true, lost);
}

ThrowEffect hop_step(const Pays& pays, unsigned chosen, Throw dice) {
  if (dice.index() != chosen) {
    return settled(Cause::one_roll, highest_total + 1, true, lost);
  }
  return settled(Cause::one_roll, dice.total(), false, dice.is_pair() ? pays.hard_hop : pays.easy_hop);
}

ThrowEffect fire_step(const Pays& pays, BetState state, unsigned total) {
  const unsigned made = state.progress | (total == state.point ? 1U << total : 0);
  const auto count = static_cast<unsigned>(std::popcount(made));
  if (count == max_fire_points || (total == 7 && state.point != come_out)) {
    return settled(Cause::points_made, count, false, pay_or_loss(pays.fire[count]));
  }
  return player_state_at(made);
}

ThrowEffect collection_step(const HouseRules& rules, unsigned wanted, Rate pay, BetState state, unsigned total) {
  if (total == 7 && (rules.any_seven_ends_all || state.point != come_out)) {
    return settled(Cause::collection, 0, true, lost);
  }
  const unsigned thrown = (state.progress | (1U << total)) & wanted;
  return thrown == wanted ? settled(Cause::collection, 0, false, pay) : player_state_at(thrown);
}

bool is_off_by_rule(const HouseRules& rules, Kind kind, unsigned point) {
  return point == come_out && rules.off_on_come_out.contains(kind);
}

}  // namespace

ThrowEffect step(const HouseRules& rules, Bet bet, BetState state, Throw dice) {
  const unsigned total = dice.total();
  const Pays& pays = rules.pays;
  const bool works = state.call == Call::house ? !is_off_by_rule(rules, bet.kind, state.point) : state.call == Call::on;
  if (!works && !is_odds(bet.kind)) {
    return {};
  }
  switch (bet.kind) {
    case Kind::pass:
    case Kind::dont_pass:
    case Kind::come:
    case Kind::dont_come:
      return line_step(rules, is_dont(bet.kind), state.progress, total);
    case Kind::pass_odds:
    case Kind::dont_pass_odds:
      return odds_step(is_dont(bet.kind), state.point, works, total);
    case Kind::come_odds:
    case Kind::dont_come_odds:
      return odds_step(is_dont(bet.kind), bet.number, works, total);
    case Kind::put:
      return race(Cause::point, bet.number, total, 1, lost);
    case Kind::place:
      return race(Cause::race, bet.number, total, pays.place[bet.number], lost);
    case Kind::buy:
      return race(Cause::race, bet.number, total, odds_against(bet.number), lost);
    case Kind::lay:
      return race(Cause::race, bet.number, total, lost, odds_on(bet.number));
    case Kind::hard:
      return hard_way_step(pays.hard[bet.number], bet.number, dice);
    case Kind::big:
      return race(Cause::race, bet.number, total, pays.big, lost);
    case Kind::horn:
      return one_roll_step(pays, {Kind::two, Kind::three, Kind::eleven, Kind::twelve}, total);
    case Kind::world:
      return one_roll_step(pays, {Kind::two, Kind::three, Kind::eleven, Kind::twelve, Kind::any_seven}, total);
    case Kind::c_and_e:
      return one_roll_step(pays, {Kind::any_craps, Kind::eleven}, total);
    case Kind::hop:
      return hop_step(pays, bet.number, dice);
    case Kind::fire:
      return fire_step(pays, state, total);
    case Kind::all:
      return collection_step(rules, small_numbers | tall_numbers, pays.all, state, total);
    case Kind::tall:
      return collection_step(rules, tall_numbers, pays.tall, state, total);
    case Kind::small:
      return collection_step(rules, small_numbers, pays.small, state, total);
    default:
      return one_roll_step(pays, {bet.kind}, total);
  }
}

unsigned next_point(const HouseRules& rules, unsigned point, unsigned total) {
  return line_step(rules, false, point, total).progress;
}

bool follows_point(const HouseRules& rules, Bet bet) {
  return bet.kind == Kind::pass_odds || bet.kind == Kind::dont_pass_odds || bet.kind == Kind::fire ||
         (bet.kind >= Kind::all && !rules.any_seven_ends_all) || rules.off_on_come_out.contains(bet.kind);
}

std::string_view why_closed(const HouseRules& rules, Bet bet, unsigned point) {
  switch (bet.kind) {
    case Kind::pass:
    case Kind::dont_pass:
    case Kind::fire:
      return point == come_out ? "" : "can be made only before a come-out roll";
    case Kind::come:
    case Kind::dont_come:
    case Kind::pass_odds:
    case Kind::dont_pass_odds:
      return point == come_out ? "can be made only when there is a point" : "";
    case Kind::place:
    case Kind::buy:
    case Kind::lay:
      if (!rules.bets_on_point && bet.number == point) {
        return "cannot be made on the point in this house";
      }
      [[fallthrough]];
    default:
      return !rules.bets_while_off && is_off_by_rule(rules, bet.kind, point)
                 ? "cannot be made while it is off in this house"
                 : "";
  }
}

Charge charge_on(const HouseRules& rules, Bet bet) {
  const Commission& commission = rules.commission;
  if (bet.kind == Kind::buy) {
    return {.rate = commission.rate, .of_win = commission.buy_on_win, .win = odds_against(bet.number)};
  }
  if (bet.kind == Kind::lay) {
    return {.rate = commission.rate, .of_win = commission.lay_on_win, .win = odds_on(bet.number)};
  }
  return {};
}

}  // namespace longrun::craps
