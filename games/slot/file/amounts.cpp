#include "games/slot/file/amounts.hpp"

#include <fmt/format.h>

#include <numeric>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

constexpr std::int64_t max_stake = 1'000'000'000;

Fraction positive_amount(const FileValue& value) {
  Fraction amount = value.amount(max_stake);
  if (amount == 0) {
    value.fail("write an amount above 0");
  }
  return amount;
}

}  // namespace

Credits Amounts::read_bet(const FileValue* bet, std::size_t default_credits) {
  if (bet == nullptr) {
    bet_ = default_credits;
    return default_credits * scale_;
  }
  bet_ = positive_amount(*bet);
  return in_units(bet_, max_spin_win, *bet);
}

Credits Amounts::credits(const FileValue& value) { return in_units(value.amount(max_spin_win), max_spin_win, value); }

Credits Amounts::bets(const FileValue& value) { return bets(value.amount(max_spin_win), value); }

Credits Amounts::bets(const Fraction& amount, const FileValue& source) {
  return in_units(amount * bet_, max_spin_win, source);
}

Credits Amounts::stake(const FileValue& value) { return in_units(positive_amount(value) * bet_, max_round_win, value); }

void Amounts::allow_parts_of_bet(std::uint64_t parts) {
  scale_needed_ = std::lcm(scale_needed_, Fraction(bet_ / parts).get_den().get_ui());
}

Credits Amounts::in_units(const Fraction& credits, Credits limit, const FileValue& source) {
  scale_needed_ = std::lcm(scale_needed_, credits.get_den().get_ui());
  Integer units;
  mpz_cdiv_q(units.get_mpz_t(), Integer(credits.get_num() * scale_).get_mpz_t(), credits.get_den().get_mpz_t());
  if (units > limit) {
    source.fail(fmt::format("this comes to {:.2g} credits, and the limit is {}; lower it{}", credits.get_d(),
                            with_commas(limit / scale_),
                            scale_ > 1 ? ", or give the game's amounts fewer decimals" : ""));
  }
  return units.get_ui();
}

}  // namespace longrun::slot
