#include "games/script/pay.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <optional>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/lua/sandbox.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

constexpr std::uint64_t max_pay_in_bets = 10'000'000'000;
constexpr std::uint64_t max_pay_denominator = 1'000'000'000;

double most_bets_in(std::uint64_t parts) {
  // A double holds every whole number up to this.
  constexpr double max_counted_parts = 9e15;
  return std::min<double>(max_pay_in_bets, std::floor(max_counted_parts / static_cast<double>(parts)));
}

void check_pay_size(lua_State* lua, int index, double bets, double limit) {
  if (bets < 0) {
    throw InputError(fmt::format("the pay {} is negative; give all that comes back, stake included, so 0 for a loss",
                                 lua::describe(lua, index)));
  }
  if (!(bets <= limit)) {
    throw InputError(fmt::format("the pay {} is not a number from 0 to {}; lower it", lua::describe(lua, index),
                                 with_commas(static_cast<std::uint64_t>(limit))));
  }
}

Pay pay_of_text(lua_State* lua, int index) {
  std::optional<Fraction> value = parse_fraction(lua::text_at(lua, index));
  if (const std::optional<Decimal> decimal = value ? std::nullopt : parse_decimal(lua::text_at(lua, index))) {
    value = decimal->value;
  }
  if (!value || value->get_den() > max_pay_denominator) {
    throw InputError(fmt::format(R"({} is not a pay; give a number, or a fraction such as "13/6", over at most {})",
                                 lua::describe(lua, index), with_commas(max_pay_denominator)));
  }
  check_pay_size(lua, index, value->get_d(), max_pay_in_bets);
  return {.numerator = value->get_num().get_ui(), .denominator = value->get_den().get_ui()};
}

}  // namespace

Pay pay_at(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TSTRING) {
    return pay_of_text(lua, index);
  }
  if (lua_type(lua, index) != LUA_TNUMBER) {
    throw InputError(fmt::format("{} is not a pay; give a number, which is 0 for a loss", lua::describe(lua, index)));
  }
  const std::uint64_t count = parts_at(lua, index, decimal_parts);
  const std::uint64_t common = std::gcd(count, decimal_parts);
  return {.numerator = count / common, .denominator = decimal_parts / common};
}

std::uint64_t parts_at(lua_State* lua, int index, std::uint64_t parts) {
  const double bets = lua_tonumber(lua, index);
  if (const std::optional<std::uint64_t> count = parts_of(bets, parts)) {
    return *count;
  }
  check_pay_size(lua, index, bets, most_bets_in(parts));
  throw InputError(fmt::format(R"(the pay {} has more than four decimals; round it, or give a fraction such as "13/6")",
                               lua::describe(lua, index)));
}

std::optional<std::uint64_t> parts_of(double bets, std::uint64_t parts) {
  if (bets == 0) {
    return 0;
  }
  const double count = bets * static_cast<double>(parts);
  const double whole = std::round(count);
  if (!(bets > 0 && bets <= most_bets_in(parts)) ||
      std::abs(count - whole) > std::max(1e-6, std::min(1e-13 * whole, 0.05))) {
    return std::nullopt;
  }
  return static_cast<std::uint64_t>(whole);
}

}  // namespace longrun::script
