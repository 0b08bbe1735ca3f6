#include "games/script/trace_steps.hpp"

#include <cmath>
#include <functional>
#include <utility>

namespace longrun::script {
namespace {

using lua::Number;

// Integers wrap round, as they do in Lua. These two give nothing for what is a fault, or is too rare to repeat here.
std::optional<std::uint64_t> integer_result(int operation, std::uint64_t left, std::uint64_t right) {
  const auto divisor = static_cast<lua_Integer>(right);
  const auto dividend = static_cast<lua_Integer>(left);
  switch (operation) {
    case LUA_OPADD:
      return left + right;
    case LUA_OPSUB:
      return left - right;
    case LUA_OPMUL:
      return left * right;
    case LUA_OPMOD:
      return divisor > 0 ? std::optional((dividend % divisor) + (dividend % divisor < 0 ? divisor : 0)) : std::nullopt;
    case LUA_OPIDIV:
      return divisor > 0 ? std::optional((dividend / divisor) - (dividend % divisor < 0 ? 1 : 0)) : std::nullopt;
    case LUA_OPBAND:
      return left & right;
    case LUA_OPBOR:
      return left | right;
    case LUA_OPBXOR:
      return left ^ right;
    case LUA_OPSHL:
      return right < 64 ? std::optional(left << right) : std::nullopt;
    case LUA_OPSHR:
      return right < 64 ? std::optional(left >> right) : std::nullopt;
    default:
      return operation == LUA_OPUNM ? 0 - left : ~left;
  }
}

std::optional<double> float_result(int operation, double left, double right) {
  switch (operation) {
    case LUA_OPADD:
      return left + right;
    case LUA_OPSUB:
      return left - right;
    case LUA_OPMUL:
      return left * right;
    case LUA_OPMOD:
      return left >= 0 && right > 0 ? std::optional(std::fmod(left, right)) : std::nullopt;
    case LUA_OPPOW:
      return right == 2 ? left * left : std::pow(left, right);
    case LUA_OPDIV:
      return left / right;
    case LUA_OPIDIV:
      return std::floor(left / right);
    default:
      return operation == LUA_OPUNM ? std::optional(-left) : std::nullopt;
  }
}

template <int operation>
[[gnu::flatten]] bool calculate(Frame& frame, const Step& step) {
  const Number& left = frame.in(step, 0);
  const Number& right = frame.in(step, 1);
  if (left.is_integer() && right.is_integer() && operation != LUA_OPPOW && operation != LUA_OPDIV) {
    const std::optional<std::uint64_t> result = integer_result(operation, left.bits(), right.bits());
    return result && frame.give(step, Number::of_integer(*result));
  }
  // The sign of a zero or of NaN can depend on the instruction that Lua has chosen: its `x - 0` is an addition.
  const std::optional<double> result = float_result(operation, left.real(), right.real());
  return result && !std::isnan(*result) && (*result != 0 || !std::signbit(*result)) &&
         frame.give(step, Number::of_float(*result));
}

// Lua compares an integer with a float exactly, so this gives nothing for one that a float may not hold.
template <class Comparison>
std::optional<bool> compared(const Number& left, const Number& right) {
  if (left.is_integer() && right.is_integer()) {
    return Comparison()(left.integer(), right.integer());
  }
  const auto is_exact = [](const Number& number) { return !number.is_integer() || std::abs(number.real()) < 0x1p53; };
  return is_exact(left) && is_exact(right) ? std::optional(Comparison()(left.real(), right.real())) : std::nullopt;
}

template <class Comparison, bool holds>
bool comes_out(Frame& frame, const Step& step) {
  return compared<Comparison>(frame.in(step, 0), frame.in(step, 1)) == holds;
}

template <class Comparison>
bool take_second_if(Frame& frame, const Step& step) {
  const std::optional<bool> takes_second = compared<Comparison>(frame.in(step, 1), frame.in(step, 0));
  return takes_second.has_value() && frame.give(step, frame.in(step, *takes_second ? 1 : 0));
}

}  // namespace

Step::Act arithmetic_act(int operation) {
  static constexpr std::array acts = []<int... operations>(std::integer_sequence<int, operations...>) {
    return std::array<Step::Act, sizeof...(operations)>{calculate<operations>...};
  }(std::make_integer_sequence<int, LUA_OPBNOT + 1>());
  return acts.at(static_cast<std::size_t>(operation));
}

Step::Act comparison_act(int comparison, bool holds) {
  switch (comparison) {
    case LUA_OPEQ:
      return holds ? comes_out<std::equal_to<>, true> : comes_out<std::equal_to<>, false>;
    case LUA_OPLT:
      return holds ? comes_out<std::less<>, true> : comes_out<std::less<>, false>;
    default:
      return holds ? comes_out<std::less_equal<>, true> : comes_out<std::less_equal<>, false>;
  }
}

bool is_same_number(Frame& frame, const Step& step) { return frame.in(step, 0) == frame.in(step, 1); }

bool take_smaller(Frame& frame, const Step& step) { return take_second_if<std::less<>>(frame, step); }

bool take_larger(Frame& frame, const Step& step) { return take_second_if<std::greater<>>(frame, step); }

bool round_down(Frame& frame, const Step& step) {
  const Number& number = frame.in(step, 0);
  const std::optional whole = (number.is_integer() ? number : Number::of_float(std::floor(number.real()))).whole();
  return whole && frame.give(step, Number::of_integer(*whole));
}

bool look_up_number(Frame& frame, const Step& step) {
  const std::vector<std::optional<Number>>& table = frame.tables[step.in[1]];
  const auto key = static_cast<std::size_t>(frame.in(step, 0).whole().value_or(-1));
  return key < table.size() && table[key] && frame.give(step, *table[key]);
}

bool draw_up_to(Frame& frame, const Step& step) {
  const auto range = static_cast<std::uint32_t>(frame.in(step, 0).count_up_to(UINT32_MAX));
  return range > 0 && frame.give(step, Number::of_integer(frame.path->below(range) + 1));
}

bool draw_by_weights(Frame& frame, const Step& step) {
  return frame.give(step, Number::of_integer(frame.path->weighted(frame.weights[step.in[0]]) + 1));
}

bool leave_to_lua(Frame& /*frame*/, const Step& /*step*/) { return false; }

}  // namespace longrun::script
